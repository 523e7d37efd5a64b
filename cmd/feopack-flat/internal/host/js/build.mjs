// One config's build phase: from its options to a linked graph, of which outputs can be generated.
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { loggingContext, pluginContext } from './context.mjs';
import { FileEmitter } from './files.mjs';
import { Graph } from './graph.mjs';
import { callHook, listPlugins, PluginDriver, sortHooks, unlessStuck } from './hooks.mjs';
import { Logger } from './logger.mjs';
import { failure, fromProblems, toError } from './logs.mjs';
import { forBinary, idMatcher, isBeyondGo, normalizeInput, toJSON } from './options.mjs';
import { parserIn } from './parse.mjs';
import { Resolver } from './resolver.mjs';
import { isObject, toArray, withSlashes } from './util.mjs';

/** @import { LogHandler, Plugin, PluginContextMeta, RollupCache, RollupOptions } from 'feopack-flat' */
/** @import { Answerer, Connection, Text } from './connection.mjs' */
/** @import { Entry } from './graph.mjs' */
/** @import { Module } from './module.mjs' */
/** @import { Transformed } from './transform.mjs' */

/**
 * What a build needs besides its config.
 * @typedef {object} Environment
 * @property {Connection} connection
 * @property {string} cwd
 * @property {string[]} acornFolders
 * @property {LogHandler} print Receives the logs that the config lets through.
 * @property {boolean} rollupDefaults Whether Rollup's defaults hold, or those of `build()`.
 * @property {boolean} watchMode
 * @property {Map<string, object>} written The folders that have been written to, and by which config or output.
 * @property {object} [owner] What stands for the config in `written`, if it may be built again.
 * @property {boolean} [waitForEntries] Whether an entry that cannot be found is about to be written by another program.
 */

/** The version of Rollup whose plugin interface this is. Plugins test it. */
export const rollupVersion = '4.71.1';

/** The options that the binary need not know. */
const ownOptions = ['cache', 'context', 'failAfterWarnings', 'fs', 'logLevel', 'moduleContext', 'output', 'plugins', 'preserveEntrySignatures', 'report', 'silent', 'watch'];

let lastHandle = 0;

/** Returns a new name for something that the binary keeps. */
export const newHandle = () => ++lastHandle;

/**
 * Runs the options hooks, and returns the build for their result.
 * @param {RollupOptions} config
 * @param {Environment} environment
 */
export async function prepareBuild(config, environment) {
  if (!isObject(config)) throw failure('INVALID_OPTION', `a config is an object, such as { input: 'src/main.js' }`);
  const { cwd, print, watchMode } = environment;
  const meta = { rollupVersion, watchMode };
  const plugins = await listPlugins(config.plugins);
  const logger = new Logger(plugins, config, { print, cwd, meta });
  /** @type {RollupOptions} */
  let options = { ...config, plugins };
  for (const hook of sortHooks(plugins, 'options')) {
    options = (await callHook(hook, { ...loggingContext(logger, hook.plugin, cwd), meta }, [options])) || options;
  }
  return new Build(options, await listPlugins(options.plugins), toArray(config.output), { ...environment, meta });
}

export class Build {
  /** @type {Set<string>} */
  watchFiles = new Set();
  /** @type {Set<string>} The files besides the modules that the binary has read or looked for, such as package.json. */
  otherInputs = new Set();
  /** @type {Map<string, string>} By the ID of each external, the specifier by which the binary knows it. */
  specifiers = new Map();
  /** @type {Map<string, Transformed>} What the next build can reuse. */
  transformed = new Map();
  /** @type {Set<string>} The warnings that have been logged. Each output finds those of the modules again. */
  #warned = new Set();
  #handle = newHandle();
  #outputs;
  /** @type {Promise<unknown> | undefined} */
  #mapsSent;
  isClosed = false;

  /**
   * @param {RollupOptions} given
   * @param {Plugin[]} plugins
   * @param {import('feopack-flat').OutputOptions[]} outputs Those that the config foresees.
   * @param {Environment & { meta: PluginContextMeta }} environment
   */
  constructor(given, plugins, outputs, { connection, cwd, acornFolders, print, rollupDefaults, meta, waitForEntries, written, owner }) {
    this.given = given;
    this.#outputs = outputs;
    this.connection = connection;
    this.cwd = cwd;
    this.meta = meta;
    this.waitForEntries = waitForEntries;
    this.written = written;
    this.owner = owner;
    this.rollupDefaults = rollupDefaults;
    /** Whether a package stays an import unless a plugin resolves it. */
    this.leavesPackages = rollupDefaults && given.packages !== 'bundle';
    /** Whether the binary has options that bear on any specifier. */
    this.knowsExternals = !rollupDefaults || Boolean(given.packages || given.alias);
    this.hasOwnFS = Boolean(given.fs);

    this.logger = new Logger(plugins, given, { print, cwd, meta });
    const external = idMatcher(rollupDefaults || typeof given.external === 'function' ? given.external : toArray(given.external).filter(isBeyondGo));
    this.options = normalizeInput(rollupDefaults ? given : { makeAbsoluteExternalsRelative: false, ...given }, { plugins, external, onLog: (level, log) => this.logger.log(level, log) }, cwd);
    const cache = /** @type {{ modules?: Transformed[], plugins?: Record<string, Record<string, unknown>> }} */ (this.options.cache || {});
    this.cached = new Map(cache.modules?.map(module => [module.id, module]));
    this.pluginCaches = cache.plugins ?? Object.create(null);

    this.parser = parserIn([...acornFolders, cwd]);
    this.graph = new Graph(this);
    this.resolver = new Resolver(this);
    this.files = new FileEmitter(this);
    this.driver = new PluginDriver(plugins, cwd, plugin => pluginContext(this, this.files, plugin));
  }

  /** Runs the build hooks. If that fails, the build is closed. */
  async run() {
    try {
      await this.#open();
      const error = await unlessStuck(this.#make()).catch(toError);
      await unlessStuck(this.driver.parallel('buildEnd', error ? [error] : []));
      if (error) throw error;
    } catch (thrown) {
      const error = toError(/** @type {any} */ (thrown));
      if (this.watchFiles.size > 0) Reflect.set(error, 'watchFiles', [...this.watchFiles]);
      await this.close(error);
      throw error;
    }
  }

  async #make() {
    await this.driver.parallel('buildStart', [this.options]);
    if (this.waitForEntries) await this.graph.waitFor(Object.values(this.options.input));
    await this.graph.loadEntries(this.options.input);
    await this.#link();
  }

  /** @param {Error} [error] */
  async close(error) {
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      await unlessStuck(this.driver.parallel('closeBundle', error ? [error] : []));
    } finally {
      this.release();
    }
  }

  /** A function that frees the binary's share of the build. It holds no reference to this one's. */
  get release() {
    return releaser(this.connection, this.#handle);
  }

  /**
   * The binary reads a file faster than it could be sent.
   * @param {string} id
   */
  canBinaryRead(id) {
    return isAbsolute(id) && !this.hasOwnFS;
  }

  /**
   * Sends a request about this build. It logs the binary's warnings, and throws its errors.
   * @param {string} method
   * @param {object} params
   * @param {Text[]} [texts]
   * @param {Record<string, Answerer>} [answerers]
   */
  async request(method, params, texts, answerers) {
    const { result, problems } = await this.connection.request(method, { build: this.#handle, ...params }, texts, answerers);
    for (const file of result?.inputs ?? []) this.otherInputs.add(file);
    if (problems.length === 0) return result;
    const codeOf = (/** @type {string} */ id) => this.graph.modules.get(id)?.code;
    for (const problem of problems.filter(isForUser)) {
      const key = JSON.stringify(problem);
      if (!this.#warned.has(key)) this.logger.log(this.#levelOf(problem), fromProblems([problem], this.cwd, codeOf));
      this.#warned.add(key);
    }
    const errors = problems.filter(({ severity }) => severity === 'error');
    if (errors.length > 0) throw toError(fromProblems(errors, this.cwd, codeOf), this.cwd);
    return result;
  }

  /**
   * A config may fail on any warning. It must not on those that Rollup never gives, so they pass as information.
   * @param {import('./logs.mjs').Problem} warning
   */
  #levelOf({ code }) {
    return code === 'FIRST_SIDE_EFFECT' || (!code && this.rollupDefaults) ? 'info' : 'warn';
  }

  /** Has the binary check the options. Of the outputs it needs only what changes the modules. */
  #open() {
    const options = forBinary(this.given, this.rollupDefaults ? [...ownOptions, 'external'] : ownOptions);
    if (options.external) options.external = toJSON(toArray(this.given.external).filter(item => !isBeyondGo(item)));
    if (isObject(options.treeshake)) delete options.treeshake.moduleSideEffects;
    options.output = this.#outputs.map(({ define, globals, preserveModules }) => forBinary({ define, preserveModules, globals: this.rollupDefaults ? undefined : globals }, []));
    return this.request('open', { cwd: this.cwd, options, rollupDefaults: this.rollupDefaults, leavesPackages: this.leavesPackages, isWatched: this.meta.watchMode });
  }

  /** Tells the binary where each import leads, and has it link and shake the graph. */
  async #link() {
    const modules = [...this.graph.modules.values(), ...this.graph.externals.values()].filter(module => module.isReached);
    const indexes = new Map(modules.map((module, i) => [module, i]));
    if (this.#outputs.some(output => output.sourcemap)) await this.sendMaps();
    this.specifiers = this.specifiersFor(false);
    const { included } = await this.request('link', {
      modules: modules.map(module => this.#describe(module, indexes)),
      entries: this.entries().map(({ module, name, emitted }) => ({
        module: indexes.get(/** @type {Module} */ (module)),
        name,
        isEmitted: Boolean(emitted),
        fileName: emitted?.fileName,
        signature: emitted?.preserveSignature ?? (this.rollupDefaults ? this.options : this.given).preserveEntrySignatures,
      })),
    });
    for (const module of this.graph.modules.values()) module.isIncluded = false;
    for (const i of included) if (!modules[i].external) modules[i].isIncluded = true;
  }

  /**
   * Returns, by the ID of each external, what imports it from an output's folder.
   * @param {boolean} preservesModules
   */
  specifiersFor(preservesModules) {
    const base = this.#inputBase(preservesModules);
    const specifierOf = (/** @type {Module} */ { id, external }) => (external === true && isAbsolute(id) ? withSlashes(relative(base, id)).replace(/^(?!\.\.\/)/, './') : id);
    return new Map([...this.graph.externals.values()].filter(module => module.isReached).map(module => [module.id, specifierOf(module)]));
  }

  /**
   * Returns the folder whose place an output takes: the deepest that holds the entries, or all preserved modules.
   * @param {boolean} preservesModules
   */
  #inputBase(preservesModules) {
    const shipped = [...this.graph.modules.values()].filter(({ isEntry, isIncluded }) => isEntry || (preservesModules && isIncluded));
    const [first = this.cwd, ...folders] = shipped.filter(({ id }) => isAbsolute(id)).map(({ id }) => dirname(id));
    let base = first;
    for (const folder of folders) {
      while (!(folder + sep).startsWith(base + sep) && base !== dirname(base)) base = dirname(base);
    }
    return base;
  }

  /**
   * @param {Module} module
   * @param {Map<Module, number>} indexes
   */
  #describe({ id, external, requests, moduleSideEffects, syntheticNamedExports, attributes }, indexes) {
    const context = external ? 'undefined' : this.options.moduleContext(id);
    return {
      id,
      specifier: external ? this.specifiers.get(id) : undefined,
      attributes: external ? attributes : undefined,
      targets: requests.map(({ target }) => (target ? indexes.get(target) : -1)),
      sideEffects: moduleSideEffects === 'no-treeshake' ? moduleSideEffects : moduleSideEffects ? undefined : 'none',
      syntheticExports: syntheticNamedExports === true ? 'default' : syntheticNamedExports || undefined,
      context: context === 'undefined' ? undefined : context,
    };
  }

  /**
   * Returns the entries that get a file of their own, in an order that timing has no part in.
   * @returns {Entry[]}
   */
  entries() {
    const key = (/** @type {Entry} */ { module, name, emitted }) => `${module?.id}\0${name ?? ''}\0${emitted?.fileName ?? ''}`;
    const emitted = this.graph.entries.filter(entry => entry.emitted).sort((a, b) => (key(a) < key(b) ? 1 : -1));
    /** @type {Entry[]} */
    const entries = [];
    for (const entry of [...this.graph.entries.filter(each => !each.emitted), ...emitted]) {
      if (!entries.some(other => servesAs(other, entry))) entries.push(entry);
    }
    return entries;
  }

  /** Sends the source maps of the modules whose code plugins made, once. */
  sendMaps() {
    /** @type {string[]} */
    const texts = [];
    /** @param {Module} module */
    const origin = module => {
      if (module.id.startsWith('\0')) return { id: module.id, map: texts.push('{"version":3,"mappings":""}') - 1 };
      const hasMoved = module.loadStep || module.steps.length > 0;
      return { id: module.id, ...(hasMoved ? { map: texts.push(JSON.stringify({ version: 3, ...module.combinedMap() })) - 1 } : { original: texts.push(module.originalCode ?? '') - 1 }) };
    };
    const changed = () => [...this.graph.modules.values()].filter(module => module.isReached && module.isFromPlugin);
    return (this.#mapsSent ??= this.request('maps', { origins: changed().map(origin) }, texts));
  }

  /** @returns {RollupCache | undefined} */
  cache() {
    if (this.options.cache === false) return undefined;
    for (const [id, record] of this.transformed) {
      const resolved = this.graph.modules.get(id)?.requests.filter(({ resolution }) => resolution) ?? [];
      record.resolvedSources = Object.fromEntries(resolved.map(({ specifier, resolution }) => [specifier, /** @type {any} */ (resolution)]));
    }
    // Tools read the list to learn what a bundle is made of, so it has the modules with nothing to reuse as well.
    return { modules: [...this.graph.modules.keys()].map(id => this.transformed.get(id) ?? { id, dependencies: [] }), plugins: this.pluginCaches };
  }
}

/**
 * Reports whether a problem is a warning, and not about the bundling of a plugin's own module, which nobody else can change.
 * @param {import('./logs.mjs').Problem} problem
 */
const isForUser = ({ severity, code, id }) => severity === 'warning' && Boolean(code || !id?.startsWith('\0'));

/**
 * Reports whether one entry's file will do for another entry too.
 * @param {Entry} entry
 * @param {Entry} other
 */
export function servesAs(entry, other) {
  const fileName = other.emitted?.fileName;
  if (entry.module !== other.module) return false;
  return fileName ? fileName === entry.emitted?.fileName : other.name === undefined || other.name === entry.name;
}

/**
 * @param {Connection} connection
 * @param {number} build
 */
const releaser = (connection, build) => () => connection.notify('close', { build });
