// One output of a build. The binary renders it, and asks questions wherever hooks or functions have a say.
import { isUtf8 } from 'node:buffer';
import { dirname, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { newHandle, servesAs } from './build.mjs';
import { addModules, finished, named, preRendered } from './chunks.mjs';
import { pluginContext } from './context.mjs';
import { FileEmitter } from './files.mjs';
import { addonHooks, listPlugins, PluginDriver } from './hooks.mjs';
import { failure, toError } from './logs.mjs';
import { forBinary, normalizeOutput } from './options.mjs';
import { mapOfSteps, renderChunk } from './render.mjs';
import { dynamicImport, importMeta } from './sites.mjs';
import { defineLazy, isObject, isRelative, isStillLazy, isThenable } from './util.mjs';

/** @import { NormalizedOutputOptions, OutputAsset, OutputBundle, OutputChunk, OutputOptions, Plugin, RenderedChunk } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { ChunkOutline, ModuleText, NamedChunk } from './chunks.mjs' */
/** @import { Answerer, Text } from './connection.mjs' */
/** @import { Entry } from './graph.mjs' */
/** @import { Step } from './sourcemap.mjs' */

/**
 * @typedef {object} Purpose
 * @property {boolean} isWrite
 * @property {boolean} [isRead] Whether the caller looks at the files. If no hook does either, they never leave the binary.
 * @property {boolean} [maySplit] Whether there may be chunks though no folder is named.
 *
 * @typedef {{ fileName: string, chunk?: number, mapOf?: number, map?: number }} BinaryFile
 *   A chunk, with the index of its map among the texts; a chunk's map; or an asset.
 */

/** The hooks of the build phase, which an output's plugins come too late for. */
const buildHooks = ['options', 'buildStart', 'resolveId', 'resolveDynamicImport', 'load', 'transform', 'shouldTransformCachedModule', 'moduleParsed', 'buildEnd', 'closeBundle', 'watchChange', 'closeWatcher'];

/**
 * Runs the outputOptions hooks, and returns the output for their result.
 * @param {Build} build
 * @param {OutputOptions} given
 * @param {Purpose} purpose
 */
export async function prepareOutput(build, given, purpose) {
  if (build.isClosed) throw failure('ALREADY_CLOSED', 'the bundle is closed, so it cannot be generated or written');
  if (!isObject(given)) throw failure('INVALID_OPTION', 'an output is an object, such as { file: "dist/lib.js" }');
  const plugins = await listPlugins(given.plugins);
  for (const plugin of plugins) {
    const hook = buildHooks.find(name => name in plugin);
    const message = `the plugin ${plugin.name} is in an output, where its ${hook} hook never runs\nmove it to the config's own "plugins"`;
    if (hook) build.logger.log('warn', { code: 'INPUT_HOOK_IN_OUTPUT_PLUGIN', message });
  }
  return new Output(build, given, plugins, purpose);
}

export class Output {
  /** The binary's name for the files, which it keeps until they are written. */
  handle = newHandle();
  /** @type {OutputBundle} */
  bundle = {};
  /** @type {RenderedChunk[]} */
  #chunks = [];
  /** @type {Set<string>} */
  #pluginsWithoutMaps = new Set();
  #build;
  #given;
  #purpose;
  #files;
  #driver;

  /**
   * @param {Build} build
   * @param {OutputOptions} given
   * @param {Plugin[]} plugins
   * @param {Purpose} purpose
   */
  constructor(build, given, plugins, purpose) {
    const files = (this.#files = new FileEmitter(build, build.files));
    this.#build = build;
    this.#purpose = purpose;
    this.#driver = new PluginDriver([...build.options.plugins, ...plugins], build.cwd, plugin => pluginContext(build, files, plugin));
    this.#given = this.#driver.hooks('outputOptions').reduce((options, hook) => this.#driver.call(hook, [options]) || options, { ...given, plugins });
    /** @type {NormalizedOutputOptions} */
    this.options = normalizeOutput(this.#given, plugins, build.cwd);
  }

  /** The folder that file names start from. */
  get dir() {
    const { dir, file } = this.options;
    return resolve(this.#build.cwd, dir ?? dirname(file ?? '.'));
  }

  async generate() {
    const { options, bundle } = this;
    let hasRendered = false;
    try {
      const entries = this.#build.entries();
      const nameOfEntry = (/** @type {Entry} */ entry) => this.#chunks[entries.findIndex(other => servesAs(other, entry))]?.fileName;
      this.#files.sendTo({ options, bundle, nameOfEntry });
      await this.#renderStart();
      if (options.sourcemap) await this.#build.sendMaps();
      const answerers = this.#answerers();
      answerers.bundle = (...args) => ((hasRendered = true), this.#generateBundle(...args));
      const request = { ...(await this.#settings()), result: this.#purpose.isWrite || !this.#purpose.maySplit ? this.handle : 0, questions: Object.keys(answerers) };
      await this.#build.request('generate', request, [], answerers);
    } catch (/** @type {any} */ error) {
      if (!hasRendered) await this.#driver.parallel('renderError', [toError(error)]);
      throw error;
    }
  }

  /** Runs the renderStart hooks. An option that they change counts as given. */
  async #renderStart() {
    const { options } = this;
    const before = { ...options, amd: { ...options.amd }, generatedCode: { ...options.generatedCode } };
    await this.#driver.parallel('renderStart', [options, this.#build.options]);
    const changed = Object.entries(options).filter(([key, value]) => key in before && !isDeepStrictEqual(value, Reflect.get(before, key)));
    this.#given = { ...this.#given, ...Object.fromEntries(changed) };
  }

  /** Runs the hooks for after the files are written. */
  async written() {
    if (!this.#purpose.isWrite) return; // They went to standard output.
    this.#build.written.set(this.dir + sep, this.#build.owner ?? this);
    await this.#driver.parallel('writeBundle', [this.options, this.bundle]);
  }

  /** Reports whether others have written to the folder, so that `clean` would take their files for stale. */
  #isShared() {
    const own = this.dir + sep;
    return [...this.#build.written].some(([folder, owner]) => owner !== this.#build.owner && (folder.startsWith(own) || own.startsWith(folder)));
  }

  /** Returns the files: entries, other chunks, assets. */
  list() {
    const rank = (/** @type {OutputChunk | OutputAsset} */ file) => (file.type === 'asset' ? 2 : file.isEntry ? 0 : 1);
    return Object.values(this.bundle).filter(file => file.fileName).sort((a, b) => rank(a) - rank(b));
  }

  /** Returns the options as data. A function of a module is called for each one now. */
  async #settings() {
    const { options } = this;
    const { rollupDefaults, specifiers } = this.#build;
    const output = forBinary(this.#given, ['plugins', 'manualChunks', 'globals', 'paths', ...addonHooks]);
    output.sourcemap = options.sourcemap;
    if (this.#purpose.maySplit && !options.file) output.dir ||= '.';
    if (rollupDefaults) output.generatedCode ??= 'es5';
    for (const addon of addonHooks) if (typeof this.#given[addon] === 'string') output[addon] = this.#given[addon];

    /** @param {any} option An object or a function. */
    const byExternal = option => {
      const pairs = [...specifiers].map(([id, specifier]) => [specifier, typeof option === 'function' ? option(id) : Object.hasOwn(option, id) && option[id]]);
      return Object.fromEntries(pairs.filter(([, value]) => value));
    };
    // Rollup leaves an ID such as "./a.css" as a plugin gave it, whichever folder the chunk is in.
    const asGiven = rollupDefaults ? byExternal((/** @type {string} */ id) => specifiers.get(id) === id && id) : {};
    const paths = { ...asGiven, ...byExternal(options.paths) };
    // The way to a file starts from each chunk's own folder, even if "paths" says where the file is.
    const fromFolder = this.#build.specifiersFor(options.preserveModules);
    const places = byExternal((/** @type {string} */ id) => {
      const path = paths[/** @type {string} */ (specifiers.get(id))] ?? fromFolder.get(id);
      return specifiers.get(id) !== id && isRelative(path) && path;
    });
    const needsGlobals = options.format === 'iife' || options.format === 'umd';
    const tables = {
      paths,
      places,
      globals: needsGlobals ? byExternal(options.globals) : {},
      interops: typeof this.#given.interop === 'function' ? byExternal(options.interop) : {},
      manualChunks: await this.#manualChunks(),
    };
    return { output, tables, isShared: this.#isShared() };
  }

  /** Returns the name of the chunk that each chosen module goes to. */
  async #manualChunks() {
    const { graph } = this.#build;
    const { manualChunks } = this.options;
    /** @type {Record<string, string>} */
    const chunkOf = {};
    if (typeof manualChunks === 'function') {
      const reader = { getModuleIds: () => graph.ids(), getModuleInfo: (/** @type {string} */ id) => graph.find(id)?.info ?? null };
      for (const { id } of [...graph.modules.values()].filter(module => module.isReached)) {
        const name = manualChunks(id, reader);
        if (typeof name === 'string') chunkOf[id] = name;
      }
      return chunkOf;
    }
    for (const [name, sources] of Object.entries(manualChunks || {})) {
      for (const source of sources) chunkOf[(await graph.resolveEntry(source)).id] = name;
    }
    return chunkOf;
  }

  /** Returns the answers to the questions that somebody here has a say in. The binary asks no others. */
  #answerers() {
    const [driver, given] = [this.#driver, /** @type {Record<string, unknown>} */ (this.#given)];
    const hasFunction = (/** @type {string[]} */ ...keys) => keys.some(key => typeof given[key] === 'function' || isThenable(given[key]));
    const hasAddons = driver.has(...addonHooks) || hasFunction(...addonHooks);
    const isRead = this.#purpose.isRead || this.#build.hasOwnFS || driver.has('generateBundle', 'writeBundle');
    const seesModules = isRead || hasAddons || driver.has('renderChunk', 'augmentChunkHash');
    const preservesEmitted = this.options.preserveModules && this.#build.graph.entries.some(entry => entry.emitted);
    const rewritesMeta = driver.has('resolveImportMeta') || !this.#files.isEmpty;
    /** @type {Record<string, Answerer | false>} */
    const answerers = {
      sanitize: (hasFunction('sanitizeFileName') || this.#build.rollupDefaults) && (name => this.options.sanitizeFileName(name)),
      fileNames: (preservesEmitted || hasFunction('entryFileNames', 'chunkFileNames', 'sourcemapFileNames')) && (outlines => outlines.map((/** @type {any} */ outline) => this.#fileNames(outline))),
      assetFileName: hasFunction('assetFileNames') && ((name, [source]) => this.#assetFileName(name, source)),
      chunks: (seesModules || rewritesMeta || driver.has('renderDynamicImport')) && (chunks => this.#takeChunks(chunks)),
      importMeta: rewritesMeta && (site => importMeta(this.#view(), site)),
      dynamicImport: driver.has('renderDynamicImport') && (site => dynamicImport(this.#view(), site)),
      modules: seesModules && ((lists, texts) => lists.forEach((/** @type {ModuleText[]} */ list, /** @type {number} */ i) => addModules(this.#chunks[i], list, texts[i], this.#build.graph))),
      addons: hasAddons && (() => Promise.all(this.#chunks.map(chunk => this.#addons(chunk)))),
      renderChunks: driver.has('renderChunk') && ((_, texts, attach) => this.#renderChunks(texts, attach)),
      augmentHash: driver.has('augmentChunkHash') && (() => this.#chunks.map(chunk => driver.hooks('augmentChunkHash').map(hook => driver.call(hook, [chunk]) || '').join(''))),
      sources: hasFunction('sourcemapPathTransform', 'sourcemapIgnoreList') && (map => this.#sources(map)),
      contents: isRead && (() => {}),
    };
    return /** @type {Record<string, Answerer>} */ (Object.fromEntries(Object.entries(answerers).filter(([, answerer]) => answerer)));
  }

  /** @param {ChunkOutline & { isNamedAsEntry: boolean }} outline */
  #fileNames(outline) {
    const chunk = preRendered(outline, this.#build.graph);
    /** @param {'entryFileNames' | 'chunkFileNames' | 'sourcemapFileNames'} key */
    const patternOf = key => {
      const option = this.options[key];
      const pattern = typeof option === 'function' ? option(chunk) : option;
      if (typeof pattern !== 'string' && typeof option === 'function') throw failure('VALIDATION_ERROR', `${key} must return a string, not ${JSON.stringify(pattern)}`);
      return pattern;
    };
    // A preserved module is named as entries are, even if a plugin has emitted it.
    const isNamedAsEntry = outline.isNamedAsEntry || (this.options.preserveModules && this.#build.graph.entries.some(({ module }) => module?.id === chunk.facadeModuleId));
    return { pattern: patternOf(isNamedAsEntry ? 'entryFileNames' : 'chunkFileNames'), mapPattern: this.options.sourcemap ? patternOf('sourcemapFileNames') : undefined };
  }

  /**
   * @param {string} name
   * @param {Buffer} source
   */
  #assetFileName(name, source) {
    const patternOf = /** @type {Function} */ (this.options.assetFileNames);
    return patternOf({ type: 'asset', name, names: [name], originalFileName: null, originalFileNames: [], source });
  }

  /** @param {NamedChunk[]} described */
  #takeChunks(described) {
    this.#chunks = named(described, this.#build.graph);
    for (const { fileName } of this.#chunks) this.#files.reserve(fileName);
  }

  /** @returns {import('./sites.mjs').View} */
  #view() {
    return { driver: this.#driver, graph: this.#build.graph, files: this.#files, chunks: this.#chunks, format: this.options.format };
  }

  /** @param {RenderedChunk} chunk */
  async #addons(chunk) {
    const texts = addonHooks.map(async name => {
      const parts = [await this.options[name](chunk)];
      for (const hook of this.#driver.hooks(name)) parts.push(await this.#driver.call(hook, [chunk]));
      return [name, parts.filter(Boolean).join('\n')];
    });
    const pairs = await Promise.all(texts).catch(cause => {
      const { plugin, hook } = toError(cause);
      throw failure('ADDON_ERROR', `a banner, footer, intro or outro failed: ${cause?.originalMessage ?? cause?.message ?? cause}`, { plugin, hook, cause });
    });
    return Object.fromEntries(pairs);
  }

  /**
   * Returns for each chunk the indexes of its new code and map, or null if it is as it was.
   * @param {Buffer[]} texts
   * @param {(text: Text) => number} attach
   */
  #renderChunks(texts, attach) {
    const meta = { chunks: Object.fromEntries(this.#chunks.map(chunk => [chunk.fileName, chunk])) };
    const results = this.#chunks.map(async (chunk, i) => {
      const rendered = await renderChunk(this.#driver, texts[i].toString(), [chunk, this.options, meta]);
      if (!rendered) return null;
      if (!this.options.sourcemap || rendered.steps.length === 0) return { code: attach(rendered.code) };
      this.#warnOfMissingMaps(rendered.steps);
      return { code: attach(rendered.code), map: attach(mapOfSteps(rendered.steps, chunk.fileName)) };
    });
    return Promise.all(results);
  }

  /** @param {Step[]} steps */
  #warnOfMissingMaps(steps) {
    for (const { plugin, map } of steps) {
      if (map || this.#pluginsWithoutMaps.has(plugin)) continue;
      this.#pluginsWithoutMaps.add(plugin);
      this.#build.logger.log('warn', { code: 'SOURCEMAP_BROKEN', plugin, message: 'it changed code and gave no source map, so the map leaves that code out' });
    }
  }

  /** @param {{ sources: string[], mapPath: string }} map */
  #sources({ sources, mapPath }) {
    const { sourcemapPathTransform, sourcemapIgnoreList } = this.options;
    return sources.map(source => {
      const path = sourcemapPathTransform ? sourcemapPathTransform(source, mapPath) : source;
      if (typeof path !== 'string') throw failure('VALIDATION_ERROR', `sourcemapPathTransform must return a string, not ${JSON.stringify(path)}`);
      return { path, isIgnored: Boolean(sourcemapIgnoreList(source, mapPath)) };
    });
  }

  /**
   * Lets plugins edit the files. Returns each one's name, and either which of the binary's it still is, or its text.
   * @param {BinaryFile[]} files
   * @param {Buffer[]} texts
   * @param {(text: Text) => number} attach
   */
  async #generateBundle(files, texts, attach) {
    if (this.options.sourcemap) for (const module of this.#build.graph.modules.values()) if (module.isIncluded) this.#warnOfMissingMaps(module.steps);
    const indexes = this.#takeFiles(files, texts);
    for (const hook of this.#driver.hooks('generateBundle')) await this.#driver.call(hook, [this.options, this.bundle, this.#purpose.isWrite]);
    this.#files.finish();
    return Object.values(this.bundle).filter(file => file.fileName).map(file => {
      const [key, index] = [file.type === 'asset' ? 'source' : 'code', indexes.get(file)];
      if (index !== undefined && isStillLazy(file, key)) return { fileName: file.fileName, from: index };
      const text = /** @type {any} */ (file)[key];
      if (typeof text !== 'string' && !(text instanceof Uint8Array)) throw failure('VALIDATION_ERROR', `after generateBundle, the ${key} of ${file.fileName} is no string`);
      return { fileName: file.fileName, from: index, text: attach(text) };
    });
  }

  /**
   * Puts the binary's files into the bundle, before those that plugins have emitted.
   * @param {BinaryFile[]} files
   * @param {Buffer[]} texts Empty if nobody here reads them.
   */
  #takeFiles(files, texts) {
    const finalNames = new Map(files.flatMap(({ chunk, fileName }) => (chunk !== undefined && this.#chunks[chunk] ? [[this.#chunks[chunk].fileName, fileName]] : [])));
    const finalName = (/** @type {string} */ name) => finalNames.get(name) ?? name;
    const referenced = new Set(this.#chunks.flatMap(chunk => chunk.referencedFiles));
    const emitted = Object.values(this.bundle).filter(file => file.type !== 'asset' || !file.needsCodeReference || referenced.has(file.fileName));
    const mapNames = new Map(files.map(({ mapOf, fileName }) => [mapOf, fileName]));

    const own = files.map(({ fileName, chunk: index = -1, map = -1 }, i) => {
      const chunk = this.#chunks[index];
      if (chunk) return finished(chunk, finalName, { code: texts[i], map: texts[map], sourcemapFileName: mapNames.get(index) ?? null });
      const asset = { type: 'asset', fileName, name: undefined, names: [], originalFileName: null, originalFileNames: [], needsCodeReference: false };
      return /** @type {OutputAsset} */ (/** @type {unknown} */ (defineLazy(asset, 'source', () => (isUtf8(texts[i]) ? texts[i].toString() : texts[i]))));
    });
    for (const name of Object.keys(this.bundle)) delete this.bundle[name];
    for (const file of [...own, ...emitted]) {
      if (Object.hasOwn(this.bundle, file.fileName)) this.#build.logger.log('warn', { code: 'FILE_NAME_CONFLICT', message: `the emitted file "${file.fileName}" replaces another of that name` });
      this.bundle[file.fileName] = file;
      this.#files.reserve(file.fileName);
    }
    // From now on getFileName gives the names with their hashes.
    for (const chunk of this.#chunks) chunk.fileName = finalName(chunk.fileName);
    return new Map(own.map((file, i) => [file, i]));
  }
}
