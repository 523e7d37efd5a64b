import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { collapse, identityMappings, readMap } from './sourcemap.mjs';

/** @import { ModuleInfo, ModuleOptions, ParseAst, ResolvedId } from 'feopack-flat' */
/** @import { Hook } from './hooks.mjs' */
/** @import { Builtin } from './resolver.mjs' */
/** @import { Step } from './sourcemap.mjs' */

/**
 * One of a module's imports, as the binary found it.
 * @typedef {object} Request
 * @property {string} specifier
 * @property {'dynamic' | 'require'} [kind] Absent for a static import.
 * @property {Record<string, string>} [attributes]
 * @property {string[]} [reexports]
 * @property {Builtin} [builtin] What it names if no plugin knows better.
 * @property {ResolvedId | null} [resolution] Null if it names nothing.
 * @property {Module} [target] Set once an entry reaches the importer.
 */

/** What plugins can know of a module, and what they have made of it. */
export class Module {
  isEntry = false;
  /** Whether an entry leads to it. `this.load` alone does not put it in the bundle. */
  isReached = false;
  /** @type {boolean | null} */
  isIncluded = null;
  /** Settles once it is loaded, transformed and parsed. */
  parsed = Promise.resolve();
  /** Settles once its imports are resolved as well. */
  resolved = Promise.resolve();
  /** Settles once the moduleParsed hooks have seen it, too. */
  announced = Promise.resolve();

  /** @type {string | undefined} Absent while no plugin has needed the file's text. */
  originalCode;
  /** @type {string | undefined} */
  code;
  /** Whether the code is not the file's. */
  isFromPlugin = false;
  /** Whether a plugin gave a tree with the code, which may then be no JavaScript. */
  hasTree = false;
  /** @type {Hook | undefined} The last one that changed the code. */
  lastHook;
  /** @type {Step | undefined} The load hook's map. */
  loadStep;
  /** @type {Step[]} */
  steps = [];

  /** @type {Request[]} */
  requests = [];
  /** @type {string[] | null} The names that it exports from its own code. Null until it is parsed. */
  ownExports = null;
  /** @type {string[]} The IDs of the scripts that it starts workers from. */
  workers = [];
  /** @type {Module[]} */
  importers = [];
  /** @type {Module[]} */
  dynamicImporters = [];
  /** @type {Module[]} */
  loadedAfter = [];
  /** @type {Module[]} */
  loadedBefore = [];

  #parse;
  /** @type {ModuleInfo | undefined} */
  #info;

  /**
   * @param {ResolvedId} resolution
   * @param {ParseAst} parse
   */
  constructor({ id, external, attributes, meta, moduleSideEffects, syntheticNamedExports }, parse) {
    this.id = id;
    this.external = external;
    this.attributes = attributes;
    this.meta = { ...meta };
    this.moduleSideEffects = moduleSideEffects;
    this.syntheticNamedExports = syntheticNamedExports;
    this.#parse = parse;
  }

  /**
   * Takes in what a hook returned besides code.
   * @param {{ [K in keyof ModuleOptions]?: ModuleOptions[K] | null }} options
   */
  update({ meta, moduleSideEffects, syntheticNamedExports }) {
    Object.assign(this.meta, meta);
    this.moduleSideEffects = moduleSideEffects ?? this.moduleSideEffects;
    this.syntheticNamedExports = syntheticNamedExports ?? this.syntheticNamedExports;
  }

  /** Returns the code, and reads the file for that if no plugin has needed it so far. */
  read() {
    return (this.code ??= withoutBOM(readFileSync(fileOf(this.id), 'utf8')));
  }

  /** Returns the parsed code, or null if there is none yet. */
  text() {
    return this.ownExports === null ? null : this.read();
  }

  /** Returns the map from the code, as it is now, to its sources. */
  combinedMap() {
    const maps = this.steps.map(readMap);
    const loaded = this.loadStep && readMap(this.loadStep);
    if (loaded) {
      const root = isAbsolute(this.id) ? dirname(this.id) : '';
      const sources = loaded.sources.map(source => (source === null || /^\w{2,}:/.test(source) ? source : resolve(root, loaded.sourceRoot ?? '', source)));
      return collapse([{ ...loaded, sources, sourceRoot: undefined }, ...maps]);
    }
    const original = this.originalCode ?? '';
    const { names, mappings, sources = [] } = maps[0] ?? { names: [], mappings: identityMappings(original) };
    // A transform's first source is its input, whatever it calls it.
    const own = { sources: [this.id, ...sources.slice(1).fill(null)], sourcesContent: [original], names, mappings };
    return collapse([own, ...maps.slice(1)]);
  }

  /** The module as plugins see it. It follows the module's state, and is made only if one asks. */
  get info() {
    return (this.#info ??= describe(this, this.#parse));
  }
}

/**
 * Returns the file of an ID that may end in an import's `?query` or `#hash`.
 * @param {string} id
 */
export const fileOf = id => (/[?#]/.test(id) && !existsSync(id) ? id.replace(/[?#][^/\\]*$/, '') : id);

/** @param {string} code */
export const withoutBOM = code => (code.startsWith('\uFEFF') ? code.slice(1) : code);

/**
 * @param {Module} module
 * @param {ParseAst} parse
 * @returns {ModuleInfo}
 */
function describe(module, parse) {
  /** @param {Module[]} modules */
  const ids = modules => [...new Set(modules.map(({ id }) => id))].sort();
  /** @param {boolean} dynamic */
  const resolutions = dynamic => module.requests.flatMap(({ kind, resolution }) => (resolution && (kind === 'dynamic') === dynamic ? [resolution] : []));
  const exported = () => module.ownExports && [...module.ownExports, ...module.requests.flatMap(({ reexports = [] }) => reexports)];
  /** @type {ModuleInfo['ast'] | undefined} */
  let ast;
  return {
    id: module.id,
    isExternal: Boolean(module.external),
    attributes: module.attributes,
    meta: module.meta,
    safeVariableNames: null,
    get isEntry() { return module.isEntry; },
    get isIncluded() { return module.isIncluded; },
    get moduleSideEffects() { return module.moduleSideEffects; },
    set moduleSideEffects(value) { module.moduleSideEffects = value; },
    get syntheticNamedExports() { return module.syntheticNamedExports; },
    set syntheticNamedExports(value) { module.syntheticNamedExports = value; },
    get code() { return module.text(); },
    get ast() {
      const code = module.text();
      return code === null ? null : (ast ??= parse(code, { allowReturnOutsideFunction: true, jsx: true }));
    },
    get exports() { return exported(); },
    get hasDefaultExport() { return exported()?.includes('default') ?? null; },
    get exportedBindings() {
      const forwarded = module.requests.flatMap(({ specifier, reexports }) => (reexports ? [[specifier, reexports]] : []));
      return module.ownExports && { '.': module.ownExports, ...Object.fromEntries(forwarded) };
    },
    get importedIdResolutions() { return resolutions(false); },
    get importedIds() { return resolutions(false).map(({ id }) => id); },
    get dynamicallyImportedIdResolutions() { return resolutions(true); },
    get dynamicallyImportedIds() { return resolutions(true).map(({ id }) => id); },
    get importers() { return ids(module.importers); },
    get dynamicImporters() { return ids(module.dynamicImporters); },
    get implicitlyLoadedAfterOneOf() { return ids(module.loadedAfter); },
    get implicitlyLoadedBefore() { return ids(module.loadedBefore); },
  };
}
