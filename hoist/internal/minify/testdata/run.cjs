// Runs each function body of the JSON array on standard input, and prints a JSON array of what each did.
'use strict';

// The text of a function is the one thing about it that minifying may change.
Function.prototype.toString = () => 'function';

/** @param {unknown} value @returns {string} */
function describe(value, depth = 0) {
  if (typeof value === 'function') return `function ${value.name}`;
  if (value instanceof Error) return value.name;
  if (value === globalThis) return 'global';
  if (typeof value !== 'object' || value === null || depth > 2) return `${typeof value} ${Object.is(value, -0) ? '-0' : depth > 2 ? '' : value}`;
  return `{${Object.entries(value).map(([key, item]) => `${key}: ${describe(item, depth + 1)}`)}}`;
}

/** @param {string} body @returns {string} */
function run(body) {
  /** @type {string[]} */
  const events = [];
  let calls = 0;
  /** @param {number} id @param {unknown[]} values */
  const log = (id, ...values) => {
    events.push(`${id} ${values.map(value => describe(value))}`);
    return values.length ? values[0] : id;
  };
  /** @param {unknown} f */
  const call = f => {
    try {
      return log(-1, typeof f === 'function' && calls++ < 50 ? f() : f, f);
    } catch (error) {
      return log(-2, error);
    }
  };
  const box = Object.create({
    get self() { return log(-3), box; },
    get value() { return log(-4), calls; },
    set value(value) { log(-5, value); },
    /** @param {unknown} value */
    method(value) { return log(-6, value, this === box); },
    make: () => box.Class,
    Class: class { made = log(-7); },
  });
  const globals = Object.keys(globalThis);
  const program = new Function('log', 'call', 'box', body);
  call(() => program(log, call, box));
  for (const key of Object.keys(globalThis)) if (!globals.includes(key)) Reflect.deleteProperty(globalThis, key);
  return events.join('\n');
}

console.log(JSON.stringify(JSON.parse(require('node:fs').readFileSync(0, 'utf8')).map(run)));
