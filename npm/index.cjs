'use strict';
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const { statSync } = require('node:fs');
const { join } = require('node:path');
const { isRegExp } = require('node:util').types;
const { compileFunction } = require('node:vm');
const { findBinary } = require('./binary.cjs');

/** @typedef {import('./index.d.cts').Message} Message */

class BuildError extends Error {
  /**
   * @param {Message[]} errors
   * @param {Message[]} warnings
   * @param {unknown} [cause] What a plugin threw.
   */
  constructor(errors, warnings, cause) {
    super(errors.map(format).join('\n'), cause === undefined ? undefined : { cause });
    this.name = 'BuildError';
    this.errors = errors;
    this.warnings = warnings;
  }
}

/** @param {string} text */
const badOption = text => new BuildError([{ severity: 'error', text }], []);

/**
 * Formats a message as the command prints it.
 * @param {Message} message
 */
function format({ path, line, column, severity, text, frame, notes = [] }) {
  const place = line ? `${path}:${line}:${column}: ` : path ? `${path}: ` : '';
  return [`${place}${severity}: ${text}`, ...(frame ? [frame] : []), ...notes.map(note => `  ${note}`)].join('\n');
}

/**
 * Spells a regular expression as the binary expects it.
 * @param {string} _key
 * @param {unknown} value
 */
const encode = (_key, value) => (isRegExp(value) ? { $regexp: value.source, flags: value.flags } : value);

/**
 * Reports whether a value holds what only JavaScript can follow: a plugin, a function, or a pattern that looks around.
 * @param {unknown} value
 * @param {unknown[]} [outer] Those that it stands in. One that holds itself is refused later.
 * @returns {boolean}
 */
function needsHost(value, outer = []) {
  if (isRegExp(value)) return /\(\?<?[=!]|\\[1-9k]/.test(value.source);
  if (typeof value !== 'object' || value === null || outer.includes(value)) return typeof value === 'function';
  return Object.entries(value).some(([key, item]) => {
    if (key === 'plugins') return [item].flat(Infinity).some(Boolean);
    return (key === 'makeAbsoluteExternalsRelative' && Boolean(item)) || (key !== 'watch' && needsHost(item, [...outer, value]));
  });
}

/** @type {any} */
let hostExports;

/**
 * Calls the part of this package that runs plugins. The binary holds it, since the command needs it too.
 * @param {'build' | 'rollup' | 'watch'} name
 * @param {unknown[]} args
 */
function callHost(name, ...args) {
  const binary = findBinary();
  if (!hostExports) {
    const script = execFileSync(binary, ['--plugin-script'], { encoding: 'utf8', windowsHide: true });
    compileFunction(script, ['exports', 'require'], { filename: join(__dirname, 'feopack-flat-host.cjs') })((hostExports = {}), require);
  }
  return hostExports[name]({ binary, folder: __dirname }, ...args);
}

/**
 * Has the binary build without plugins, and resolves to its answer.
 * @param {object} request
 * @param {{ cwd?: string, signal?: AbortSignal }} options
 * @returns {Promise<any>}
 */
async function callBinary(request, { cwd, signal }) {
  const text = JSON.stringify(request, encode);
  const child = spawn(findBinary(), ['--javascript-api'], { cwd, signal, windowsHide: true });
  const ended = once(child, 'close'); // It rejects if the binary cannot be started.
  if (child.pid === undefined) return ended;
  // If the binary ends before it has read the request, its exit code tells.
  child.stdin.on('error', () => {}).end(text);
  const [[code], answer, complaint] = await Promise.all([ended, readAll(child.stdout), readAll(child.stderr)]);
  if (code !== 0) throw new Error(`feopack-flat ended unexpectedly\n${complaint}`.trim());

  // The texts follow as bytes: as JSON they could be longer than a string may be.
  let end = answer.indexOf('\n') + 1;
  const head = JSON.parse(answer.toString('utf8', 0, end));
  for (const file of head.outputs) {
    const bytes = answer.subarray(end, (end += file.size));
    file.text = bytes.toString();
    if (file.kind === 'asset') file.bytes = new Uint8Array(bytes);
  }
  return head;
}

/** @param {AsyncIterable<Buffer>} stream */
async function readAll(stream) {
  const pieces = [];
  for await (const piece of stream) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** @type {typeof import('./index.d.cts').build} */
async function build(options) {
  const configs = [options].flat().filter(config => config !== null && typeof config === 'object');
  /**
   * Returns an option of the whole call, on which the configs of an array must agree.
   * @param {'cwd' | 'write' | 'signal'} key
   * @param {string} type
   * @returns {any}
   */
  const shared = (key, type) => {
    const [value, ...others] = new Set(configs.map(config => config[key]).filter(given => given !== undefined && given !== null));
    if (others.length > 0) throw badOption(`the configs of one build() must agree on "${key}"`);
    if (value !== undefined && typeof value !== type) throw badOption(`"${key}" must be of type ${type}`);
    return value;
  };
  const cwd = shared('cwd', 'string');
  if (cwd !== undefined && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw badOption(`"cwd" is not a folder: ${cwd}`);

  const call = { write: shared('write', 'boolean') ?? true, report: configs.some(config => config.report === true) };
  const place = { cwd, signal: shared('signal', 'object') };
  const config = [options].flat().map(each =>
    configs.includes(each) ? { ...each, cwd: undefined, write: undefined, signal: undefined, report: each.report === true ? undefined : each.report } : each,
  );
  const { errors, cause, warnings, outputs, reports } = await (needsHost(config)
    ? callHost('build', config.filter(Boolean), { ...call, ...place })
    : callBinary({ config, ...call }, place));
  if (errors) throw new BuildError(errors, warnings, cause);
  return { outputs, warnings, report: reports.find(Boolean), reports };
}

/** @type {typeof import('./index.d.cts').rollup} */
const rollup = async options => callHost('rollup', options);

/** @type {typeof import('./index.d.cts').watch} */
const watch = options => callHost('watch', options);

/** The version of Rollup whose interface this package has. */
const VERSION = '4.71.1';

/**
 * @template T
 * @param {T} config
 */
function defineConfig(config) {
  return config;
}

module.exports = { build, defineConfig, BuildError, rollup, watch, VERSION };
