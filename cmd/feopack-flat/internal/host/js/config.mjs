// Runs a config file.
import fs from 'node:fs';
import Module, { createRequire, SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { listPlugins, unlessStuck } from './hooks.mjs';
import { toJSON } from './options.mjs';
import { importFrom, isObject } from './util.mjs';

/**
 * @typedef {object} Source
 * @property {string} path
 * @property {object} args The argument of a config that is a function.
 * @property {string[] | null} argv
 * @property {{ entry: string, files: Record<string, string>, isES: boolean }} [compiled] The config as JavaScript, if Node cannot run it as it is.
 */

/** @type {Map<string, { module?: Module, source: string, map: SourceMap }>} */
const loaded = new Map();
/** @type {Map<string, object>} The exports of the packages that require() cannot load, by importer and specifier. */
const imported = new Map();

/** Stops a compiled file at a package that only import() can load. */
class ImportNeeded extends Error {
  /**
   * @param {string} importer
   * @param {string} specifier
   * @param {any} cause
   */
  constructor(importer, specifier, cause) {
    super(cause.message, { cause });
    this.code = cause.code;
    this.importer = importer;
    this.specifier = specifier;
  }
}

/**
 * Runs a compiled config. A file that stops at a package starts again once that is
 * imported. Its imports come before its own code, so none of that runs twice.
 * @param {NonNullable<Source['compiled']>} compiled
 */
async function runCompiled({ entry, files, isES }) {
  if (isES) return importCompiled(entry, files);
  for (;;) {
    try {
      return requireCompiled(entry, files);
    } catch (error) {
      if (!(error instanceof ImportNeeded)) throw error;
      const { importer, specifier } = error;
      imported.set(`${importer}\0${specifier}`, { __esModule: true, ...(await importFrom(importer, specifier)) });
      for (const [file, { module }] of loaded) if (!module?.loaded) loaded.delete(file);
    }
  }
}

/**
 * @param {string} importer
 * @param {string} specifier
 */
function requirePackage(importer, specifier) {
  try {
    return imported.get(`${importer}\0${specifier}`) ?? createRequire(importer)(specifier);
  } catch (/** @type {any} */ error) {
    const needsImport = ['ERR_REQUIRE_ESM', 'ERR_REQUIRE_ASYNC_MODULE', 'ERR_PACKAGE_PATH_NOT_EXPORTED'].includes(error?.code);
    throw needsImport ? new ImportNeeded(importer, specifier, error) : error;
  }
}

/**
 * Runs a compiled file as if it stood in its source's place.
 * @param {string} file
 * @param {Record<string, string>} files
 * @returns {any} its exports
 */
function requireCompiled(file, files) {
  const known = loaded.get(file);
  if (known) return known.module?.exports;
  const { source, map } = originOf(file, files);
  const module = new Module(source);
  loaded.set(file, { module, source, map });

  /** @param {string} specifier */
  const require = specifier => {
    const sibling = resolve(dirname(file), specifier);
    return Object.hasOwn(files, sibling) ? requireCompiled(sibling, files) : requirePackage(source, specifier);
  };
  const options = { filename: file, importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  const run = vm.compileFunction(files[file], ['module', 'exports', 'require', '__filename', '__dirname'], options);
  run(module, module.exports, Object.assign(require, createRequire(source)), source, dirname(source));
  module.loaded = true;
  return module.exports;
}

/**
 * @param {string} file
 * @param {Record<string, string>} files
 */
function originOf(file, files) {
  const map = JSON.parse(files[`${file}.map`]);
  return { source: resolve(dirname(file), map.sources[0] ?? file), map: new SourceMap(map) };
}

/** Hooks for Node's loader, which runs them on a thread of its own. */
const loaderHooks = `
  let modules;
  export const initialize = data => void (modules = data);
  export function resolve(specifier, context, next) {
    const importer = modules.find(({ url }) => url === context.parentURL);
    const wanted = importer && specifier.startsWith('.') ? new URL(specifier, importer.file).href : specifier;
    const found = modules.find(({ file }) => file === wanted);
    return found ? { url: found.url, shortCircuit: true } : next(specifier, context);
  }
  export function load(wanted, context, next) {
    const found = modules.find(({ url }) => url === wanted);
    return found ? { format: 'module', source: found.code, shortCircuit: true } : next(wanted, context);
  }`;

/**
 * Runs a config that is compiled to ES modules, each under the URL of its source.
 * @param {string} entry
 * @param {Record<string, string>} files
 */
function importCompiled(entry, files) {
  const modules = Object.keys(files).filter(file => `${file}.map` in files).map((file, i) => {
    const origin = originOf(file, files);
    const url = `${pathToFileURL(origin.source)}?${i}`; // The source itself may yet be imported, as JSON can be.
    loaded.set(url, origin);
    return { file: pathToFileURL(file).href, url, code: files[file] };
  });
  Module.register(`data:text/javascript,${encodeURIComponent(loaderHooks)}`, { data: modules });
  return import(pathToFileURL(entry).href);
}

/**
 * Returns the first place in the config that a stack leads to.
 * @param {string} stack
 * @param {string} path
 * @returns {{ line: number, column: number } | undefined}
 */
function locate(stack, path) {
  /** @param {string} name */
  const placeIn = name => {
    const match = /^:(\d+)(?::(\d+))?/.exec(stack.split(name)[1] ?? '');
    return match ? { line: Number(match[1]), column: Number(match[2] ?? 1) } : undefined;
  };
  const config = fs.realpathSync(path);
  for (const [file, { source, map }] of loaded) {
    const place = source === config && placeIn(file);
    const entry = place && map.findEntry(place.line - 1, place.column - 1);
    if (entry && 'originalLine' in entry) return { line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  }
  return placeIn(pathToFileURL(config).href) ?? placeIn(config);
}

/**
 * @param {Source} source
 * @returns {Promise<any>}
 */
async function load({ path, args, compiled }) {
  let config = await (compiled ? await runCompiled(compiled) : await import(pathToFileURL(path).href)).default;
  if (config?.__esModule) config = await config.default;
  if (typeof config === 'function') config = await config(args);
  return Array.isArray(config) ? Promise.all(config.map(async each => withPluginsListed(await each))) : withPluginsListed(config);
}

/**
 * Waits for the promises among a config's plugins, since it matters whether there are any in the end.
 * @param {any} config
 */
async function withPluginsListed(config) {
  return isObject(config) && typeof config.plugins === 'object' ? { ...config, plugins: await listPlugins(config.plugins) } : config;
}

/**
 * Returns a config's value, and for the command either that as data or what the config threw.
 * @param {Source} source
 */
export async function evaluateConfig(source) {
  process.argv.push(...(source.argv ?? []));
  try {
    const flags = Object.keys(source.args);
    const value = await unlessStuck(load(source));
    const consumed = flags.filter(flag => !(flag in source.args));
    return { value, answer: value === undefined ? {} : { config: toJSON(value), consumed } };
  } catch (/** @type {any} */ error) {
    const thrown = { name: String(error?.name ?? 'Error'), message: String(error?.message ?? error), ...locate(String(error?.stack), source.path) };
    return { answer: { thrown } };
  }
}
