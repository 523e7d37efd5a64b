// Lays the command's flags over a config, so that plugins see what holds.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { failure } from './logs.mjs';
import { importFrom, isObject, isRelative, toArray } from './util.mjs';

/** @import { Plugin, RollupOptions } from 'feopack-flat' */
/** @typedef {{ input: Record<string, any>, output: Record<string, any> }} Flags */

/**
 * @param {RollupOptions} config
 * @param {Flags} flags
 * @param {boolean} isFirst One report file has room for one output: the first of all.
 * @returns {RollupOptions}
 */
export function applyFlags(config, { input, output: { report, ...output } }, isFirst) {
  const [first = {}, ...rest] = toArray(config.output);
  const replacesPlace = output.file !== undefined || output.dir !== undefined;
  const outputs = [isFirst && report ? { ...first, report } : first, ...rest].map(each => merge(replacesPlace ? { ...each, file: undefined, dir: undefined } : each, output));
  // As in Rollup, --globals makes those imports external.
  const external = [...(input.external ?? []), ...Object.keys(output.globals ?? {})];
  return { ...merge(config, { ...input, external: undefined, input: undefined }), input: inputOf(input.input) ?? config.input, external: withExternals(config.external, external), output: outputs };
}

/**
 * Lists and objects grow; anything else is replaced.
 * @param {any} given
 * @param {any} flag
 * @returns {any}
 */
function merge(given, flag) {
  if (Array.isArray(flag)) return [...toArray(given), ...flag];
  if (!isObject(flag)) return flag ?? given;
  if (typeof given === 'function') return (/** @type {string} */ key) => flag[key] ?? given(key);
  const base = isObject(given) ? given : typeof given === 'string' ? { preset: given } : {};
  return { ...base, ...Object.fromEntries(Object.entries(flag).map(([key, value]) => [key, merge(base[key], value)])) };
}

/**
 * @param {(string | Record<string, string>)[] | undefined} entries
 * @returns {RollupOptions['input']}
 */
function inputOf(entries) {
  if (!entries?.some(isObject)) return /** @type {string[] | undefined} */ (entries);
  return Object.assign({}, ...entries.map(entry => (isObject(entry) ? entry : { [entry.replace(/^.*[/\\]|\.[^.]*$/g, '')]: entry })));
}

/**
 * @param {RollupOptions['external']} option
 * @param {string[]} ids
 * @returns {RollupOptions['external']}
 */
function withExternals(option, ids) {
  return typeof option === 'function' ? (id, ...rest) => ids.includes(id) || option(id, ...rest) : [...toArray(option), ...ids];
}

/**
 * Returns the plugins that --plugin names: `json`, `a,b`, `./own.js`, `terser={ecma:5}` or `{transform: …}`.
 * @param {string[]} texts
 * @returns {Promise<Plugin[]>}
 */
export function loadPlugins(texts) {
  return Promise.all(texts.flatMap(text => (/[={]/.test(text) ? text : text.split(','))).map(loadPlugin));
}

/** @param {string} text */
async function loadPlugin(text) {
  try {
    if (text.startsWith('{')) return evaluate(text);
    const [, name, argument] = /** @type {RegExpExecArray} */ (/^([^=]*)(?:=(.*))?$/s.exec(text));
    const exports = await importPlugin(name);
    const camelCase = name.replace(/^.*\/|^(?:rollup-)?plugin-/g, '').replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const plugin = exports.default?.default ?? exports.default ?? exports[camelCase];
    const factory = isObject(plugin) && typeof plugin[camelCase] === 'function' ? plugin[camelCase] : plugin;
    if (!factory) throw new Error(`it has neither a default export nor one named ${camelCase}`);
    return typeof factory === 'function' ? await factory(argument === undefined ? undefined : evaluate(argument)) : factory;
  } catch (/** @type {any} */ cause) {
    throw failure('INVALID_OPTION', `cannot load the plugin ${text}: ${cause.message}`, { cause });
  }
}

/** @param {string} expression */
const evaluate = expression => compileFunction(`return (${expression});`, ['require'])(createRequire(join(process.cwd(), 'package.json')));

/** @param {string} name */
async function importPlugin(name) {
  if (isRelative(name) || isAbsolute(name)) return import(pathToFileURL(createRequire(resolve('package.json')).resolve(name)).href);
  const candidates = name.startsWith('@') ? [name] : [`@rollup/plugin-${name}`, `rollup-plugin-${name}`, name];
  for (const candidate of candidates) {
    try {
      return await importFrom(resolve('[command line]'), candidate);
    } catch (/** @type {any} */ error) {
      if (error.code !== 'ERR_MODULE_NOT_FOUND' || !error.message.includes(`'${candidate}'`)) throw error;
    }
  }
  throw new Error(`none of these packages is installed: ${candidates.join(', ')}`);
}

/**
 * Returns the plugin that makes standard input the entry "-".
 * @param {string} extension
 * @returns {Plugin}
 */
export function stdinPlugin(extension) {
  const id = resolve(`[stdin].${extension}`);
  /** @type {string | undefined} */
  let text;
  return { name: 'stdin', resolveId: source => (source === '-' ? id : null), load: loaded => (loaded === id ? (text ??= readFileSync(0, 'utf8')) : null) };
}
