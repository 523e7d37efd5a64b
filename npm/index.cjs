'use strict';
const { spawn } = require('node:child_process');
const { statSync } = require('node:fs');
const { isRegExp } = require('node:util').types;
const { findBinary } = require('./binary.cjs');

/** @typedef {import('./index.d.cts').Message} Message */

class BuildError extends Error {
  /**
   * @param {Message[]} errors
   * @param {Message[]} warnings
   */
  constructor(errors, warnings) {
    super(errors.map(format).join('\n'));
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
 * Spells what JSON cannot, as the binary expects it. Of a plugin only the name matters.
 * @param {string} key
 * @param {unknown} value
 */
function encode(key, value) {
  if (isRegExp(value)) return { $regexp: value.source, flags: value.flags };
  if (typeof value === 'function') return { $function: true };
  if (key !== 'plugins' || typeof value !== 'object') return value;
  return [value].flat(Infinity).map((/** @type {any} */ plugin) => plugin && { name: plugin.name });
}

/**
 * Sends the binary one request, and resolves to its answer.
 * @param {object} request
 * @param {{ cwd?: string, signal?: AbortSignal }} options
 * @returns {Promise<any>}
 */
function call(request, { cwd, signal }) {
  return new Promise((resolve, reject) => {
    const text = JSON.stringify(request, encode);
    const child = spawn(findBinary(), ['--javascript-api'], { cwd, signal, windowsHide: true });
    let answer = '';
    let complaint = '';
    child.stdout.setEncoding('utf8').on('data', data => (answer += data));
    child.stderr.setEncoding('utf8').on('data', data => (complaint += data));
    child.on('error', reject);
    child.on('close', code => {
      if (code === 0) resolve(JSON.parse(answer));
      else reject(new Error(`feopack-flat ended unexpectedly\n${complaint}`.trim()));
    });
    // If the binary ends before it has read the request, 'close' tells why.
    child.stdin.on('error', () => {}).end(text);
  });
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

  const { errors, warnings, outputs, reports } = await call(
    {
      config: [options].flat().map(config =>
        configs.includes(config)
          ? { ...config, cwd: undefined, write: undefined, signal: undefined, report: config.report === true ? undefined : config.report }
          : config,
      ),
      write: shared('write', 'boolean') ?? true,
      report: configs.some(config => config.report === true),
    },
    { cwd, signal: shared('signal', 'object') },
  );
  if (errors) throw new BuildError(errors, warnings);
  return { outputs, warnings, report: reports.find(Boolean), reports };
}

/**
 * @template T
 * @param {T} config
 */
function defineConfig(config) {
  return config;
}

module.exports = { build, defineConfig, BuildError };
