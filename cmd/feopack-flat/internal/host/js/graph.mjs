// Grows the module graph from the entries. Each module costs one exchange with
// the binary, which parses it and tells what it imports; many are in flight.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withResolvers } from './hooks.mjs';
import { failure, offsetOf } from './logs.mjs';
import { Module } from './module.mjs';
import { loadCode } from './transform.mjs';
import { shown } from './util.mjs';

/** @import { EmittedChunk, PluginContext, ResolvedId } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { Request } from './module.mjs' */

/**
 * @typedef {object} Entry
 * @property {Module} [module] Set once it is resolved.
 * @property {string} [name]
 * @property {EmittedChunk} [emitted] What a plugin asked for, if it is no entry of the config.
 *
 * @typedef {{ line: number, column: number, attributes?: Record<string, string> }} ComputedImport The place of an import()'s argument that is no string.
 */

export class Graph {
  /** @type {Map<string, Module>} */
  modules = new Map();
  /** @type {Map<string, Module>} */
  externals = new Map();
  /** @type {Entry[]} */
  entries = [];

  #build;
  #unfinished = 1; // until the config's entries are added
  #done = withResolvers();
  #isOver = false;

  /** @param {Build} build */
  constructor(build) {
    this.#build = build;
    this.#done.promise.catch(() => {}); // An emitted chunk may fail before anybody waits.
  }

  /**
   * Loads the config's entries, and resolves when all that they and the emitted chunks reach is loaded.
   * @param {string[] | Record<string, string>} input
   */
  async loadEntries(input) {
    /** @type {[string | undefined, string][]} */
    const named = Array.isArray(input) ? input.map(source => [undefined, source]) : Object.entries(input);
    const entries = named.map(([name]) => ({ name }));
    this.entries.unshift(...entries);
    named.forEach(([, source], i) => this.#track(this.#addEntry(entries[i], source)));
    this.#finish();
    await this.#done.promise;
    if (this.entries.length === 0) throw failure('MISSING_OPTION', `there is no entry to bundle\nname one, as in input: 'src/main.js'`);
  }

  /**
   * Waits until entries exist. The binary remembers what it has looked for, so the disk is asked.
   * @param {string[]} sources
   */
  async waitFor(sources) {
    const isMissing = (/** @type {string} */ source) => !existsSync(resolve(this.#build.cwd, source));
    for (const source of sources.filter(isMissing)) {
      this.#build.logger.log('info', { code: 'WAITING_FOR_INPUT', message: `waiting for ${source}` });
      while (isMissing(source)) await setTimeout(50);
    }
  }

  /** @param {EmittedChunk} emitted */
  emitChunk(emitted) {
    if (this.#isOver) throw failure('INVALID_ROLLUP_PHASE', 'a chunk cannot be emitted once the modules are loaded');
    const entry = { name: emitted.name, emitted };
    this.entries.push(entry);
    this.#track(this.#addEntry(entry, emitted.id));
    return entry;
  }

  /** @type {PluginContext['load']} */
  async preload({ resolveDependencies, ...given }) {
    const isKnown = this.modules.has(given.id);
    const module = this.#fetch(this.#build.resolver.withDefaults({ ...given, external: false }), undefined);
    await module.parsed;
    // In a cycle, the moduleParsed hooks of a known module may be waiting for the caller's.
    if (resolveDependencies) await (isKnown ? module.resolved : module.announced);
    return module.info;
  }

  /** @param {string} id */
  find(id) {
    return this.modules.get(id) ?? this.externals.get(id);
  }

  *ids() {
    yield* this.modules.keys();
    yield* this.externals.keys();
  }

  /**
   * @param {Entry} entry
   * @param {string} source
   */
  async #addEntry(entry, source) {
    const { importer, implicitlyLoadedAfterOneOf = [] } = entry.emitted ?? {};
    const module = this.#fetch(await this.resolveEntry(source, importer), undefined, implicitlyLoadedAfterOneOf.length === 0);
    entry.module = module;
    this.#reach(module);
    for (const id of implicitlyLoadedAfterOneOf) {
      const earlier = this.#fetch(await this.resolveEntry(id, importer), undefined);
      module.loadedAfter.push(earlier);
      earlier.loadedBefore.push(module);
    }
  }

  /**
   * @param {string} source
   * @param {string} [importer]
   */
  async resolveEntry(source, importer) {
    const resolution = await this.#build.resolver.resolve({ source, importer, options: { attributes: {}, custom: {}, isEntry: true }, skips: [] });
    if (resolution && !resolution.external) return resolution;
    this.#build.otherInputs.add(resolve(this.#build.cwd, source)); // In watch mode it may yet appear.
    const name = shown(source, this.#build.cwd);
    throw failure('UNRESOLVED_ENTRY', resolution ? `the entry ${name} cannot be external` : `cannot find the entry ${name}`);
  }

  /**
   * Returns the module of a resolution, and starts to load it if it is new.
   * @param {ResolvedId} resolution
   * @param {string | undefined} importer
   */
  #fetch(resolution, importer, isEntry = false) {
    const known = resolution.external ? this.externals : this.modules;
    const module = known.get(resolution.id) ?? new Module(resolution, this.#build.parser.parse);
    module.isEntry ||= isEntry;
    if (known.has(module.id)) return module;
    known.set(module.id, module);
    if (!module.external) {
      // Not at once: a load hook may ask for this very module.
      module.parsed = Promise.resolve().then(() => this.#load(module, importer));
      module.resolved = module.parsed.then(() => this.#resolveImports(module));
      module.announced = module.resolved.then(() => this.#build.driver.parallel('moduleParsed', [module.info], module.id));
      module.announced.catch(() => {}); // It matters only to those who wait for it.
    }
    return module;
  }

  /**
   * @param {Module} module
   * @param {string | undefined} importer
   */
  async #load(module, importer) {
    await loadCode(this.#build, module, importer);
    let parsed = await this.#parse(module);
    /** @type {Map<string, ResolvedId>} */
    const given = new Map();
    if (parsed.computed && this.#build.driver.has('resolveDynamicImport') && (await this.#resolveComputed(module, parsed.computed, given))) {
      parsed = await this.#parse(module);
    }
    module.requests = parsed.requests ?? [];
    module.ownExports = parsed.exports ?? [];
    module.workers = parsed.workers ?? [];
    if (given.size > 0) module.requests.forEach(request => (request.resolution = request.kind === 'dynamic' ? given.get(request.specifier) : undefined));
  }

  /**
   * @param {Module} module
   * @returns {Promise<{ requests?: Request[], exports?: string[], computed?: ComputedImport[], workers?: string[] }>}
   */
  #parse(module) {
    const { id, code, isFromPlugin, hasTree } = module;
    const isSent = code !== undefined && (isFromPlugin || !this.#build.canBinaryRead(id));
    return this.#build.request('parse', { id, isFromPlugin, hasTree, hasType: 'type' in module.attributes }, isSent ? [code] : []).catch(error => {
      const { lastHook } = module;
      throw lastHook && error.code === 'PARSE_ERROR' ? Object.assign(error, { plugin: lastHook.plugin.name, hook: lastHook.name }) : error;
    });
  }

  /**
   * Lets plugins resolve each import(expression), and writes their answers in the arguments' place.
   * @param {Module} module
   * @param {ComputedImport[]} imports
   * @param {Map<string, ResolvedId>} given Receives the resolutions of the specifiers that it writes.
   */
  async #resolveComputed(module, imports, given) {
    const { driver, parser, resolver } = this.#build;
    const before = module.read();
    let code = before;
    for (const { attributes = {}, ...place } of [...imports].reverse()) {
      const node = parser.parseArgumentAt(before, offsetOf(before, place));
      const options = { attributes, importerAttributes: module.attributes, isEntry: false };
      const { answer, hook } = (await driver.first('resolveDynamicImport', [node, module.id, options], module.id)) ?? {};
      if (!answer) continue;
      // A string is code for the argument. If it is a literal, it must stay an import as it is.
      const literal = typeof answer === 'string' ? parser.parseArgumentAt(answer, 0).value : undefined;
      if (typeof literal === 'string') given.set(literal, resolver.withDefaults({ id: literal, external: true }));
      else if (typeof answer !== 'string') given.set(answer.id, resolver.normalize(answer, { source: '', importer: module.id, options, skips: [] }, hook));
      const lineBreaks = before.slice(node.start, node.end).replace(/[^\n]/g, ''); // They keep the source map right.
      code = code.slice(0, node.start) + (typeof answer === 'string' ? answer : JSON.stringify(answer.id)) + lineBreaks + code.slice(node.end);
    }
    if (code === before) return false;
    Object.assign(module, { originalCode: module.originalCode ?? before, code, isFromPlugin: true });
    return true;
  }

  /** @param {Module} module */
  async #resolveImports(module) {
    const { resolver } = this.#build;
    await Promise.all(
      module.requests.map(async request => {
        request.resolution ??= await resolver.resolveImport(module, request);
        if (module.isReached) this.#follow(module, request);
      }),
    );
    if (module.isReached) this.#followWorkers(module);
  }

  /** @param {Module} module */
  #reach(module) {
    if (module.isReached || this.#isOver) return;
    module.isReached = true;
    this.#track(module.announced);
    for (const request of module.requests) this.#follow(module, request);
    this.#followWorkers(module);
  }

  /**
   * Loads the scripts that a module starts workers from. The binary bundles each by itself, if the code that starts it stays.
   * @param {Module} module
   */
  #followWorkers(module) {
    for (const id of module.workers) this.#reach(this.#fetch(this.#build.resolver.withDefaults({ id }), module.id));
  }

  /**
   * @param {Module} importer
   * @param {Request} request
   */
  #follow(importer, request) {
    if (!request.resolution || request.target || this.#isOver) return;
    const target = (request.target = this.#fetch(request.resolution, importer.id));
    (request.kind === 'dynamic' ? target.dynamicImporters : target.importers).push(importer);
    this.#reach(target);
  }

  /**
   * Holds up the end of loading until some work is done. The first failure ends it at once.
   * @param {Promise<unknown>} work
   */
  #track(work) {
    this.#unfinished++;
    work.then(
      () => this.#finish(),
      error => {
        this.#isOver = true;
        this.#done.reject(error);
      },
    );
  }

  #finish() {
    if (--this.#unfinished > 0) return;
    this.#isOver = true;
    this.#done.resolve();
  }
}
