// Reads a JSON list of { code, edition } and writes, for each, what it did when it ran.
// Start it with --expose-internals: the check of the edition uses the copy of Acorn inside Node.
const fs = require('node:fs');
const vm = require('node:vm');
const acorn = require('internal/deps/acorn/acorn/dist/acorn');

/** Sets up the globals that the programs use, and returns a function that runs what is left and tells all. */
function probes(global) {
  const { Reflect } = global; // A script may take it away.
  const trace = [], closures = [], seenStrings = [];
  let flips = 0;
  const show = value => {
    if (value === global) return 'global';
    if (typeof value === 'function') return `function ${value.name}/${value.length}`;
    if (typeof value !== 'object' || value === null) return `${typeof value} ${String(value)}`;
    if (value === global.host || value instanceof Error) return value.name;
    const property = key => `${String(key)}: ${Object.entries(Object.getOwnPropertyDescriptor(value, key)).map(([k, v]) => `${k} ${show(v)}`)}`;
    return `${Array.isArray(value)} {${Reflect.ownKeys(value).map(property).join('; ')}}`;
  };
  const see = (...values) => trace.push(values.map(show).join(' | '));
  const attempt = action => { try { return see(action.call(global.host, 7)); } catch (error) { return see(error); } };
  function method(...values) { return see(this, ...values); }
  function tag(strings, ...values) {
    if (!seenStrings.includes(strings)) seenStrings.push(strings);
    return see(this, seenStrings.indexOf(strings), strings, ...values);
  }
  const iterable = (key, wrap) => {
    let left = 3;
    const step = name => (...values) => wrap({ value: see(name, ...values) % 3 ? left : undefined, done: name !== 'next' || !left-- });
    return { [key]: () => ({ next: step('next'), return: step('return') }) };
  };
  // Each turn of the microtask queue shows in the trace.
  const tick = turn => turn < 30 && Promise.resolve().then(() => tick(trace.push(`turn ${turn}`) && turn + 1));
  tick(0);
  Object.assign(global, {
    a: 'A', b: 'B', c: 'C', spare: 0, f: method, g: method, see, attempt, tag, exports: {}, module: {},
    host: { name: 'host', method, tag, get self() { see('self'); return this; } },
    getHost: () => (see('getHost'), global.host),
    flip: () => ++flips < 150 && (flips * 2654435761 >>> 7) % 5 < 3,
    later: closure => closures.push(closure),
    loud: () => ({ toString: () => `loud${see('toString')}`, valueOf: () => see('valueOf') }),
    *counted() { yield see('first'); yield see('second'); },
    source: () => ({ get a() { return see('get a'); }, get b() { see('get b'); }, c: null, [Symbol.for('s')]: 1 }),
    closable: () => iterable(Symbol.iterator, result => result),
    closableAsync: () => iterable(Symbol.asyncIterator, result => (global.flip() ? Promise.resolve(result) : result)),
    settle: promise => (promise.then(see, error => see('rejected', error)), see('started')),
    drive(generator) {
      for (let i = 0; i < 6; i++) {
        const method = global.flip() || global.flip() || i === 0 ? 'next' : global.flip() ? 'return' : 'throw';
        attempt(() => {
          const result = generator[method](i);
          return result.then ? global.settle(result) : result;
        });
      }
      return see('driven');
    },
    Thing: function Thing(...values) { this.values = values; },
  });
  return () => {
    [...closures, ...closures].forEach(attempt);
    return trace;
  };
}

const setUp = new vm.Script(`'use strict'; (${probes})(globalThis)`);

async function outcomeOf({ code, edition }) {
  try {
    if (edition) acorn.parse(code, { ecmaVersion: edition });
    const script = new vm.Script(code), context = vm.createContext();
    const finish = setUp.runInContext(context);
    context.attempt(() => { script.runInContext(context); });
    await new Promise(setImmediate);
    const trace = finish();
    await new Promise(setImmediate);
    return { trace };
  } catch (error) {
    return { error: String(error) };
  }
}

(async () => {
  const outcomes = [];
  for (const script of JSON.parse(fs.readFileSync(0, 'utf8'))) outcomes.push(await outcomeOf(script));
  process.stdout.write(JSON.stringify(outcomes));
})();
