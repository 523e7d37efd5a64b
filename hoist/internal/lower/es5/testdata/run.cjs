// Reads a JSON list of { code, mustBeES5 } and writes, for each, what it did when it ran.
// Start it with --expose-internals: the ES5 check uses the copy of Acorn inside Node.
const fs = require('node:fs');
const vm = require('node:vm');
const acorn = require('internal/deps/acorn/acorn/dist/acorn');

/** Sets up the globals that the programs use, and returns a function that runs what is left and tells all. */
function probes(global) {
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
  Object.assign(global, {
    a: 'A', b: 'B', c: 'C', spare: 0, f: method, g: method, see, attempt, tag, exports: {}, module: {},
    host: { name: 'host', method, tag, get self() { see('self'); return this; } },
    getHost: () => (see('getHost'), global.host),
    flip: () => ++flips < 150 && (flips * 2654435761 >>> 7) % 5 < 3,
    later: closure => closures.push(closure),
    loud: () => ({ toString: () => `loud${see('toString')}`, valueOf: () => see('valueOf') }),
    *counted() { yield see('first'); yield see('second'); },
    Thing: function Thing(...values) { this.values = values; },
  });
  return () => {
    [...closures, ...closures].forEach(attempt);
    return trace;
  };
}

const setUp = new vm.Script(`'use strict'; (${probes})(globalThis)`);
const results = JSON.parse(fs.readFileSync(0, 'utf8')).map(({ code, mustBeES5 }) => {
  try {
    if (mustBeES5) acorn.parse(code, { ecmaVersion: 5 });
    const script = new vm.Script(code), context = vm.createContext();
    const finish = setUp.runInContext(context);
    context.attempt(() => { script.runInContext(context); });
    return { trace: finish() };
  } catch (error) {
    return { error: String(error) };
  }
});
process.stdout.write(JSON.stringify(results));
