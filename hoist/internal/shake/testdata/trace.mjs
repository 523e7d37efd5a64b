// Reads a JSON list of programs, and prints a list of what each logs.
import fs from 'node:fs';

/** Describes a value without running any of its code. @param {unknown} value @param {number} depth @returns {string} */
function describe(value, depth) {
  if (Object(value) !== value) return `${typeof value} ${String(value).replace(/^.*[{>].*$/s, 'source')}`;
  if (depth === 0 || [Object.prototype, Function.prototype, Array.prototype, Set.prototype].includes(/** @type {any} */ (value))) return typeof value;
  const properties = Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([key]) => !/[{>]/.test(key))
    .map(([key, p]) => `${key}: ${'value' in p ? describe(p.value, depth - 1) : 'accessor'}${p.writable ? '' : ' fixed'}`);
  if (value instanceof Set && Object.getPrototypeOf(value) === Set.prototype) properties.push(`size ${value.size}`);
  return `{${properties}} ${Object.isExtensible(value) ? '<' : '<<'} ${describe(Object.getPrototypeOf(value), depth - 1)}`;
}

/** @param {string} program */
function trace(program) {
  /** @type {unknown[]} */
  const lines = [];
  try {
    new Function('log', 'show', `'use strict';\n${program}`)(
      (/** @type {number} */ mark) => void lines.push(mark),
      (/** @type {unknown} */ value) => void lines.push(describe(value, 4)),
    );
  } catch (error) {
    lines.push(/** @type {Error} */ (error).name);
  }
  return lines.join('\n');
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).map(trace)));
