// Loads a program as if it were Node's main module, and answers with its load
// time and its exports, or with the reason that Node refused it.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { types } from 'node:util';

const [requestFile, answerFile] = process.argv.splice(2);

/** @type {{ path: string, required: boolean, names: boolean }} `names` is false where minifying changes them. */
const { path, required, names } = JSON.parse(readFileSync(requestFile, 'utf8'));
process.argv[1] = path;

/**
 * Describes a value on one line, running none of the program's code. A native
 * namespace has data properties and a bundled one getters, so only those are read.
 * @param {any} value
 * @param {number} depth how many levels of properties to show
 * @returns {string}
 */
function describe(value, depth) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) !== value || types.isRegExp(value)) return String(value);
  if (types.isProxy(value)) return 'proxy';
  /** @param {PropertyKey} key */
  const own = key => Object.getOwnPropertyDescriptor(value, key)?.value;
  if (typeof value === 'function') return `function ${names ? describe(own('name'), 0) : ''}(${describe(own('length'), 0)})`;

  const kind = Array.isArray(value) ? 'array' : 'object';
  if (depth === 0 || ArrayBuffer.isView(value)) return kind;
  const isNamespace = own(Symbol.toStringTag) === 'Module';
  const properties = (isNamespace ? Object.keys(value).sort() : Object.keys(value)).map(key => {
    const isGetter = !isNamespace && Object.getOwnPropertyDescriptor(value, key)?.get;
    return `${JSON.stringify(key)}: ${isGetter ? 'getter' : describe(value[key], depth - 1)}`;
  });
  return `${kind} { ${properties.join(', ')} }`;
}

/**
 * Tells an error of Node's loader from one that the program threw, by where it arose.
 * @param {any} error
 */
function isRefusal(error) {
  const origin = /^ {4}at (?!.*node:internal\/errors).*/m.exec(String(error?.stack))?.[0] ?? '';
  return /node:internal\/(modules|vm)/.test(origin);
}

// Node's own report quotes the source line, which a bundle may rightly have changed.
process.on('uncaughtException', error => {
  if (process.listenerCount('uncaughtException') > 1) return;
  console.error('Uncaught', types.isNativeError(error) ? `${error.name}: ${error.message}` : error);
  process.exit(1);
});

const { stringify } = JSON; // The program may replace it.
const start = process.hrtime.bigint();
try {
  const exports = required ? createRequire(path)(path) : await import(pathToFileURL(path).href);
  const loadMs = Number((process.hrtime.bigint() - start) / 1000n) / 1000;
  const lines = Object.keys(exports).sort().map(name => `${stringify(name)}: ${describe(exports[name], 2)}`);
  writeFileSync(answerFile, stringify({ loadMs, exports: lines }));
} catch (error) {
  if (isRefusal(error)) writeFileSync(answerFile, stringify({ refusal: /** @type {Error} */ (error).message.split('\n')[0] }));
  throw error;
}
