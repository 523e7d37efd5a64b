// The files that plugins emit. Assets are named here, since getFileName must answer at once.
import { createHash } from 'node:crypto';
import { isAbsolute, posix, resolve } from 'node:path';
import { failure } from './logs.mjs';
import { isRelative } from './util.mjs';

/** @import { EmittedAsset, EmittedFile, EmittedPrebuiltChunk, NormalizedOutputOptions, OutputAsset, OutputBundle, OutputChunk } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { Entry } from './graph.mjs' */

/**
 * @typedef {EmittedFile & { entry?: Entry, finalName?: string }} File
 * @typedef {{ options: NormalizedOutputOptions, bundle: OutputBundle, nameOfEntry(entry: Entry): string | undefined }} Destination
 */

/** Holds the files of a build or, with a copy of those, of one of its outputs. */
export class FileEmitter {
  #build;
  /** @type {Map<string, File>} By reference. */
  #files = new Map();
  /** @type {Destination | undefined} */
  #destination;
  /** @type {Map<string, OutputAsset>} The assets that a pattern named, by the hash of their source. */
  #bySource = new Map();
  /** @type {Set<string>} In lower case, as some file systems compare them. */
  #takenNames = new Set();
  /** @type {FileEmitter[]} Those of a build's outputs. A plugin may keep a build hook's context, and emit through it later. */
  #children = [];

  /**
   * @param {Build} build
   * @param {FileEmitter} [parent]
   */
  constructor(build, parent) {
    this.#build = build;
    if (!parent) return;
    parent.#children.push(this);
    parent.#files.forEach((file, reference) => this.#store(reference, { ...file }));
  }

  get isEmpty() {
    return this.#files.size === 0;
  }

  /**
   * Puts the files into an output's bundle, and later ones as they come.
   * @param {Destination} destination
   */
  sendTo(destination) {
    this.#destination = destination;
    // Given names come first, and timing must not decide which of two equal assets names their file.
    const key = (/** @type {File} */ file) => (file.fileName ? '' : ` ${'name' in file && file.name}`);
    for (const file of [...this.#files.values()].sort((a, b) => key(a).localeCompare(key(b), 'en'))) this.#place(file);
  }

  /**
   * Keeps patterns from giving an asset a name.
   * @param {string} fileName
   */
  reserve(fileName) {
    this.#takenNames.add(fileName.toLowerCase());
  }

  /** @param {EmittedFile} emitted */
  emit(emitted) {
    check(emitted);
    /** @type {File} */
    const file = { ...emitted };
    if (emitted.type === 'chunk') file.entry = this.#build.graph.emitChunk(emitted);
    if (emitted.type === 'asset' && emitted.originalFileName) this.#build.watchFiles.add(resolve(this.#build.cwd, emitted.originalFileName));

    // Cached code holds references, so they must not depend on what else is emitted.
    let reference = emitted.type === 'chunk' ? emitted.id : emitted.type === 'asset' && emitted.source ? digest(emitted.source) : '';
    reference += `${emitted.fileName} ${'name' in emitted && emitted.name}`;
    do reference = digest(reference).slice(0, 12);
    while (this.#files.has(reference));
    this.#store(reference, file);
    return reference;
  }

  /**
   * @param {string} reference
   * @param {string | Uint8Array} source
   */
  setAssetSource(reference, source) {
    const file = this.#find(reference);
    if (file.type !== 'asset') throw failure('VALIDATION_ERROR', `${describe(file)} is no asset, so it has no source to set`);
    if (file.source !== undefined) throw failure('ASSET_SOURCE_ALREADY_SET', `${describe(file)} has its source already`);
    file.source = source;
    check(file);
    this.#store(reference, file);
  }

  /** @param {string} reference */
  fileNameOf(reference) {
    const file = this.#find(reference);
    const name = (file.entry && this.#destination?.nameOfEntry(file.entry)) ?? file.finalName ?? file.fileName;
    if (name) return name;
    if (file.type === 'chunk') throw failure('CHUNK_NOT_GENERATED', `${describe(file)} has no file name before chunks are rendered`);
    throw failure('ASSET_NOT_FINALISED', `${describe(file)} has no file name before it has a source and an output is generated`);
  }

  /** Fails if an asset never got its source. */
  finish() {
    const file = [...this.#files.values()].find(each => each.type === 'asset' && each.source === undefined);
    if (file) throw failure('ASSET_SOURCE_MISSING', `${describe(file)} was emitted without a source, and setAssetSource never gave it one`);
  }

  /** @param {string} reference */
  #find(reference) {
    const file = this.#files.get(reference);
    if (!file) throw failure('FILE_NOT_FOUND', `no emitted file has the reference "${reference}"`);
    return file;
  }

  /**
   * @param {string} reference
   * @param {File} file
   */
  #store(reference, file) {
    this.#files.set(reference, file);
    this.#place(file);
    for (const child of this.#children) child.#store(reference, { ...file });
  }

  /** @param {File} file */
  #place(file) {
    if (!this.#destination) return;
    if (file.type === 'prebuilt-chunk') this.#add(prebuiltChunk(file));
    else if (file.type === 'asset' && file.source !== undefined) file.finalName = this.#placeAsset(file, file.source, this.#destination.options);
  }

  /**
   * @param {EmittedAsset} file
   * @param {string | Uint8Array} source
   * @param {NormalizedOutputOptions} options
   */
  #placeAsset({ fileName, name, originalFileName = null, needsCodeReference = false }, source, options) {
    const [names, originalFileNames] = [name ? [name] : [], originalFileName ? [originalFileName] : []];
    const unnamed = { type: /** @type {const} */ ('asset'), name, names, originalFileName, originalFileNames, source };
    if (fileName) return this.#add({ ...unnamed, fileName, needsCodeReference });

    const hash = digest(source);
    const twin = this.#bySource.get(hash);
    if (twin) {
      twin.names = [...new Set([...twin.names, ...names])];
      twin.originalFileNames = [...new Set([...twin.originalFileNames, ...originalFileNames])];
      twin.needsCodeReference &&= needsCodeReference;
      return twin.fileName;
    }
    const pattern = typeof options.assetFileNames === 'function' ? options.assetFileNames(unnamed) : options.assetFileNames;
    const wanted = fillPattern(pattern, options.sanitizeFileName(name ?? 'asset'), spell(hash, options.hashCharacters));
    const asset = { ...unnamed, fileName: this.#unusedName(wanted), needsCodeReference };
    this.#bySource.set(hash, asset);
    return this.#add(asset);
  }

  /**
   * Numbers a name that is taken, as in "style2.min.css".
   * @param {string} wanted
   */
  #unusedName(wanted) {
    const extension = /(?<=[^/])\.[^/]*$/.exec(wanted)?.[0] ?? '';
    let name = wanted;
    for (let n = 2; this.#takenNames.has(name.toLowerCase()); n++) name = wanted.slice(0, wanted.length - extension.length) + n + extension;
    return name;
  }

  /** @param {OutputAsset | OutputChunk} file */
  #add(file) {
    const { bundle } = /** @type {Destination} */ (this.#destination);
    if (Object.hasOwn(bundle, file.fileName)) {
      this.#build.logger.log('warn', { code: 'FILE_NAME_CONFLICT', message: `the emitted file "${file.fileName}" replaces another of that name` });
    }
    this.reserve(file.fileName);
    bundle[file.fileName] = file;
    return file.fileName;
  }
}

/** @param {EmittedFile} file */
function check(file) {
  /** @param {string} message */
  const invalid = message => failure('VALIDATION_ERROR', message);
  if (!['asset', 'chunk', 'prebuilt-chunk'].includes(file?.type)) throw invalid(`the type of an emitted file is "asset", "chunk" or "prebuilt-chunk", not ${JSON.stringify(file?.type)}`);
  const name = file.fileName || ('name' in file && file.name);
  if (name && !isFileName(name)) throw invalid(`the name of an emitted file is a string that is neither an absolute nor a relative path, unlike ${JSON.stringify(name)}`);
  if (file.type === 'chunk' && typeof file.id !== 'string') throw invalid('an emitted chunk needs the "id" of a module');
  if (file.type === 'prebuilt-chunk' && (typeof file.code !== 'string' || !file.fileName)) throw invalid('a prebuilt chunk needs its "code" and a "fileName"');
  if (file.type === 'asset' && file.source !== undefined && typeof file.source !== 'string' && !(file.source instanceof Uint8Array)) {
    throw invalid(`the source of ${describe(file)} must be a string or a Uint8Array`);
  }
}

/** @param {unknown} name */
const isFileName = name => typeof name === 'string' && !isAbsolute(name) && !isRelative(name);

/** @param {EmittedFile} file */
const describe = file => `the ${file.type} "${file.fileName ?? ('name' in file ? file.name : undefined) ?? (file.type === 'chunk' ? file.id : 'asset')}"`;

/** @param {string | Uint8Array} data */
const digest = data => createHash('sha256').update(data).digest('hex');

/**
 * @param {string} hex
 * @param {NormalizedOutputOptions['hashCharacters']} alphabet
 */
function spell(hex, alphabet) {
  if (alphabet === 'base36') return [...BigInt(`0x${hex}`).toString(36)].reverse().join('');
  return alphabet === 'hex' ? hex : Buffer.from(hex, 'hex').toString('base64url');
}

/**
 * @param {string} pattern
 * @param {string} name
 * @param {string} hash
 */
function fillPattern(pattern, name, hash) {
  if (!isFileName(pattern)) throw failure('VALIDATION_ERROR', `assetFileNames must name a file in the output folder, unlike ${JSON.stringify(pattern)}`);
  const extname = posix.extname(name);
  return pattern.replace(/\[(\w+)(?::(\d+))?\]/g, (placeholder, key, length = '8') => {
    const values = { name: name.slice(0, name.length - extname.length), extname, ext: extname.slice(1), hash: hash.slice(0, Number(length)) };
    if (Object.hasOwn(values, key)) return values[/** @type {keyof typeof values} */ (key)];
    throw failure('VALIDATION_ERROR', `assetFileNames has the unknown placeholder ${placeholder}\nthere are [name], [hash], [hash:N], [ext] and [extname]`);
  });
}

/**
 * @param {EmittedPrebuiltChunk} file
 * @returns {OutputChunk}
 */
function prebuiltChunk({ code, fileName, exports = [], map, sourcemapFileName }) {
  return {
    type: 'chunk', name: fileName, fileName, preliminaryFileName: fileName, code, exports, map: map ?? null, sourcemapFileName: sourcemapFileName ?? null,
    facadeModuleId: null, isEntry: false, isDynamicEntry: false, isImplicitEntry: false,
    moduleIds: [], modules: {}, imports: [], importedBindings: {}, dynamicImports: [], implicitlyLoadedBefore: [], referencedFiles: [],
  };
}
