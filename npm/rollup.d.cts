// Rollup's plugin interface and JavaScript API, under Rollup's names.
import type { InputOptions, OutputOptions, RollupOptions } from './index.cjs';

type Nothing = null | undefined | void;
type Awaitable<T> = T | Promise<T>;

// Options

/** Rollup's options for the top level of a config. */
export interface RollupInputSettings {
  plugins?: PluginOption;
  /** The `cache` of an earlier bundle, whose transforms are reused for modules that have not changed. */
  cache?: boolean | RollupCache;
  /** The expression that top-level `this` stands for. */
  context?: string;
  moduleContext?: Record<string, string> | ((id: string) => string | Nothing);
  /** Used in place of `node:fs/promises` by `this.fs`, for reading modules and for writing files. */
  fs?: RollupFsModule;
  /** Allows JSX in every script, and takes the place of tsconfig.json's settings for it. */
  jsx?: false | JsxPreset | JsxOptions;
  makeAbsoluteExternalsRelative?: boolean | 'ifRelativeSource';
  onLog?: (level: LogLevel, log: RollupLog, next: (level: LogLevel | 'error', log: RollupLog | string) => void) => void;
  onwarn?: (warning: RollupLog, next: LoggingFunction) => void;
  preserveEntrySignatures?: PreserveEntrySignaturesOption;
  preserveSymlinks?: boolean;
  /** Makes an import of a name that its module lacks `undefined`. */
  shimMissingExports?: boolean;
  watch?: false | WatcherOptions;
  /** Logs the first statement with a side effect in each module. */
  experimentalLogSideEffects?: boolean;
  /** Gives the bundle `getTimings`. */
  perf?: boolean;
  /** Ignored. */
  experimentalCacheExpiry?: number;
  /** Ignored. */
  maxParallelFileOps?: number;
  /** Ignored. */
  strictDeprecations?: boolean;
}

/** Rollup's options for an output. */
export interface RollupOutputSettings {
  /** Plugins for this output alone. Only their output hooks run. */
  plugins?: PluginOption;
  amd?: AmdOptions;
  dynamicImportInCjs?: boolean;
  /** @deprecated Use `externalImportAttributes`. */
  externalImportAssertions?: boolean;
  externalImportAttributes?: boolean;
  externalLiveBindings?: boolean;
  freeze?: boolean;
  generatedCode?: 'es5' | 'es2015' | (Partial<GeneratedCodeOptions> & { preset?: 'es5' | 'es2015' });
  hashCharacters?: 'base64' | 'base36' | 'hex';
  /** @default 'with' */
  importAttributesKey?: 'with' | 'assert';
  /** The modules of each chunk, or a function that names the chunk of a module. */
  manualChunks?: Record<string, string[]> | ((id: string, graph: Pick<PluginContext, 'getModuleIds' | 'getModuleInfo'>) => string | Nothing);
  noConflict?: boolean;
  onlyExplicitManualChunks?: boolean;
  /** What the bundle imports each external as. */
  paths?: Record<string, string> | ((id: string) => string);
  sanitizeFileName?: boolean | ((name: string) => string);
  sourcemapBaseUrl?: string;
  sourcemapDebugIds?: boolean;
  sourcemapFile?: string;
  sourcemapFileNames?: string | ((chunk: PreRenderedChunk) => string);
  sourcemapIgnoreList?: boolean | ((source: string, mapPath: string) => boolean);
  sourcemapPathTransform?: (source: string, mapPath: string) => string;
  strict?: boolean;
  /** Warns of a chunk that does not parse. */
  validate?: boolean;
  virtualDirname?: string;
  /** Ignored. */
  compact?: boolean;
  /** Ignored. */
  experimentalMinChunkSize?: number;
  /** Ignored. */
  hoistTransitiveImports?: boolean;
  /** Ignored. */
  indent?: boolean | string;
  /** Ignored. */
  minifyInternalExports?: boolean;
  /** Ignored. */
  reexportProtoFromExternal?: boolean;
  /** Ignored. */
  systemNullSetters?: boolean;
}

/** Plugins may nest, and stand among promises and falsy values. One that is typed for Rollup itself fits too. */
export type PluginOption = Awaitable<Plugin | { name: string } | false | Nothing | PluginOption[]>;
export type InputOption = string | string[] | Record<string, string>;
export type ExternalOption = string | RegExp | (string | RegExp)[] | ((id: string, importer: string | undefined, isResolved: boolean) => boolean | Nothing);
export type InternalModuleFormat = 'es' | 'cjs' | 'iife' | 'umd' | 'amd' | 'system';
export type ModuleFormat = InternalModuleFormat | 'esm' | 'module' | 'commonjs' | 'systemjs';
export type InteropType = 'default' | 'auto' | 'esModule' | 'compat' | 'defaultOnly';
export type PreserveEntrySignaturesOption = false | 'strict' | 'allow-extension' | 'exports-only';
export type Addon = string | ((chunk: RenderedChunk) => Awaitable<string>);
export type JsxPreset = 'react' | 'react-jsx' | 'preserve' | 'preserve-react';
export type TreeshakingPreset = 'smallest' | 'safest' | 'recommended';

export interface JsxOptions {
  preset?: JsxPreset;
  mode?: 'classic' | 'automatic' | 'preserve';
  factory?: string | null;
  fragment?: string | null;
  importSource?: string | null;
  jsxImportSource?: string;
}

export interface AmdOptions {
  id?: string;
  autoId?: boolean;
  basePath?: string;
  define?: string;
  forceJsExtensionForImports?: boolean;
}

export interface GeneratedCodeOptions {
  arrowFunctions: boolean;
  constBindings: boolean;
  objectShorthand: boolean;
  reservedNamesAsProps: boolean;
  symbols: boolean;
}

export interface NormalizedTreeshakingOptions {
  annotations: boolean;
  correctVarValueBeforeDeclaration: boolean;
  manualPureFunctions: readonly string[];
  moduleSideEffects: (id: string, external: boolean) => boolean;
  propertyReadSideEffects: boolean | 'always';
  tryCatchDeoptimization: boolean;
  unknownGlobalSideEffects: boolean;
}

export interface TreeshakingOptions extends Partial<Omit<NormalizedTreeshakingOptions, 'moduleSideEffects'>> {
  preset?: TreeshakingPreset;
  moduleSideEffects?: boolean | 'no-external' | string[] | NormalizedTreeshakingOptions['moduleSideEffects'];
}

type Filled<T, K extends keyof T> = { [P in K]-?: Exclude<T[P], undefined> };

/** A config's top level as hooks see it, with its defaults filled in. */
export interface NormalizedInputOptions
  extends Filled<
    InputOptions,
    | 'context' | 'experimentalCacheExpiry' | 'experimentalLogSideEffects' | 'fs' | 'jsx' | 'logLevel' | 'makeAbsoluteExternalsRelative'
    | 'maxParallelFileOps' | 'perf' | 'preserveEntrySignatures' | 'preserveSymlinks' | 'shimMissingExports' | 'strictDeprecations'
  > {
  cache: false | undefined | RollupCache;
  external: (id: string, importer: string | undefined, isResolved: boolean) => boolean;
  input: string[] | Record<string, string>;
  moduleContext: (id: string) => string;
  onLog: LogHandler;
  plugins: Plugin[];
  treeshake: false | NormalizedTreeshakingOptions;
}

/** An output as hooks see it, with its defaults filled in. */
export interface NormalizedOutputOptions
  extends Filled<
      OutputOptions,
      | 'amd' | 'assetFileNames' | 'chunkFileNames' | 'compact' | 'dynamicImportInCjs' | 'entryFileNames' | 'esModule' | 'experimentalMinChunkSize'
      | 'exports' | 'extend' | 'externalImportAttributes' | 'externalLiveBindings' | 'freeze' | 'globals' | 'hashCharacters'
      | 'hoistTransitiveImports' | 'importAttributesKey' | 'indent' | 'inlineDynamicImports' | 'manualChunks' | 'minifyInternalExports'
      | 'noConflict' | 'onlyExplicitManualChunks' | 'paths' | 'preserveModules' | 'reexportProtoFromExternal' | 'sourcemap'
      | 'sourcemapDebugIds' | 'sourcemapExcludeSources' | 'strict' | 'systemNullSetters' | 'validate' | 'virtualDirname'
    >,
    Pick<OutputOptions, 'dir' | 'file' | 'name' | 'preserveModulesRoot' | 'sourcemapBaseUrl' | 'sourcemapFile' | 'sourcemapFileNames' | 'sourcemapPathTransform'>,
    Record<'banner' | 'footer' | 'intro' | 'outro', Exclude<Addon, string>> {
  format: InternalModuleFormat;
  generatedCode: GeneratedCodeOptions;
  interop: (id: string | null) => InteropType;
  plugins: Plugin[];
  sanitizeFileName: (name: string) => string;
  sourcemapIgnoreList: (source: string, mapPath: string) => boolean;
}

// Logs

export type LogLevel = 'warn' | 'info' | 'debug';
export type LogHandler = (level: LogLevel, log: RollupLog) => void;
export type LoggingFunction = (log: RollupLog | string | (() => RollupLog | string)) => void;

export interface RollupLog {
  message: string;
  /** The message without the plugin and the place that stand before it. */
  originalMessage?: string;
  /** Such as `PARSE_ERROR`, `CIRCULAR_DEPENDENCY` or `PLUGIN_WARNING`. */
  code?: string;
  plugin?: string;
  /** The `code` that the plugin gave. */
  pluginCode?: unknown;
  hook?: string;
  /** The module that it is about, or with `ids` all of them. */
  id?: string;
  ids?: string[];
  /** `line` counts from 1 and `column` from 0. */
  loc?: { file?: string; line: number; column: number };
  pos?: number;
  frame?: string;
  binding?: string;
  exporter?: string;
  reexporter?: string;
  names?: string[];
  meta?: any;
  cause?: unknown;
  stack?: string;
  url?: string;
}

export interface RollupError extends RollupLog {
  name?: string;
  /** The files that the build had read when it failed. */
  watchFiles?: string[];
}

// Source maps

export interface SourceMap {
  version: number;
  file?: string;
  sources: string[];
  sourcesContent?: (string | null)[];
  names: string[];
  mappings: string;
  debugId?: string;
  toString(): string;
  toUrl(): string;
}

/** A map as an object or as JSON. `null` says that nothing has moved, and empty `mappings` that the code has no source. */
export type SourceMapInput =
  | string
  | null
  | { mappings: string | number[][][]; sources?: (string | null)[]; sourcesContent?: (string | null)[]; sourceRoot?: string; names?: string[]; version?: number; file?: string }
  | { sections: { offset: { line: number; column: number }; map: SourceMapInput }[] };

// Modules

export type CustomPluginOptions = Record<string, any>;

export interface ModuleOptions {
  attributes: Record<string, string>;
  /** Each plugin's notes on the module, under its name. */
  meta: CustomPluginOptions;
  moduleSideEffects: boolean | 'no-treeshake';
  /** The export, or with `true` the default one, whose properties stand in for missing exports. */
  syntheticNamedExports: boolean | string;
}

type SomeModuleOptions = { [K in keyof ModuleOptions]?: ModuleOptions[K] | null };

export interface ResolvedId extends ModuleOptions {
  id: string;
  external: boolean | 'absolute';
  resolvedBy: string;
}

export interface PartialResolvedId extends SomeModuleOptions {
  id: string;
  external?: boolean | 'absolute' | 'relative';
  resolvedBy?: string;
}

export interface SourceDescription extends SomeModuleOptions {
  code: string;
  map?: SourceMapInput;
  /** Ignored: the code is parsed anew. */
  ast?: unknown;
}

export type ResolveIdResult = string | false | PartialResolvedId | Nothing;
export type LoadResult = string | SourceDescription | Nothing;
export type TransformResult = string | Partial<SourceDescription> | Nothing;

/** A node of an ESTree. Its offsets count UTF-16 code units. */
export interface AstNode {
  type: string;
  start: number;
  end: number;
  [part: string]: any;
}

export interface ProgramNode extends AstNode {
  type: 'Program';
  body: AstNode[];
}

export type ParseAst = (code: string, options?: { allowReturnOutsideFunction?: boolean; jsx?: boolean }) => ProgramNode;

/** What is known of a module so far. That which may be `null` is so until it is parsed, and for an external. */
export interface ModuleInfo extends ModuleOptions {
  id: string;
  code: string | null;
  ast: ProgramNode | null;
  isEntry: boolean;
  isExternal: boolean;
  isIncluded: boolean | null;
  exports: string[] | null;
  /** The exports, by the specifier that they come from, with `.` for its own. */
  exportedBindings: Record<string, string[]> | null;
  hasDefaultExport: boolean | null;
  importedIds: readonly string[];
  importedIdResolutions: readonly ResolvedId[];
  dynamicallyImportedIds: readonly string[];
  dynamicallyImportedIdResolutions: readonly ResolvedId[];
  importers: readonly string[];
  dynamicImporters: readonly string[];
  implicitlyLoadedAfterOneOf: readonly string[];
  implicitlyLoadedBefore: readonly string[];
  safeVariableNames: Record<string, string> | null;
}

// Files

export interface EmittedAsset {
  type: 'asset';
  /** What `assetFileNames` names it after, unless it has a `fileName`. */
  name?: string;
  fileName?: string;
  originalFileName?: string | null;
  source?: string | Uint8Array;
  /** Leaves it out unless code that stays has its `import.meta.ROLLUP_FILE_URL_`. */
  needsCodeReference?: boolean;
}

export interface EmittedChunk {
  type: 'chunk';
  id: string;
  importer?: string;
  name?: string;
  fileName?: string;
  implicitlyLoadedAfterOneOf?: string[];
  preserveSignature?: PreserveEntrySignaturesOption;
}

export interface EmittedPrebuiltChunk {
  type: 'prebuilt-chunk';
  fileName: string;
  code: string;
  exports?: string[];
  map?: SourceMap;
  sourcemapFileName?: string;
}

export type EmittedFile = EmittedAsset | EmittedChunk | EmittedPrebuiltChunk;

export interface PreRenderedChunk {
  type: 'chunk';
  name: string;
  facadeModuleId: string | null;
  isEntry: boolean;
  isDynamicEntry: boolean;
  isImplicitEntry: boolean;
  moduleIds: string[];
  exports: string[];
}

/** A chunk before its code is final. File names have placeholders for their hashes. */
export interface RenderedChunk extends PreRenderedChunk {
  fileName: string;
  imports: string[];
  importedBindings: Record<string, string[]>;
  dynamicImports: string[];
  implicitlyLoadedBefore: string[];
  referencedFiles: string[];
  modules: Record<string, RenderedModule>;
}

export interface RenderedModule {
  readonly code: string | null;
  originalLength: number;
  renderedLength: number;
  renderedExports: string[];
  removedExports: string[];
}

export interface OutputChunk extends RenderedChunk {
  code: string;
  map: SourceMap | null;
  preliminaryFileName: string;
  sourcemapFileName: string | null;
}

export interface PreRenderedAsset {
  type: 'asset';
  name: string | undefined;
  names: string[];
  originalFileName: string | null;
  originalFileNames: string[];
  source: string | Uint8Array;
}

export interface OutputAsset extends PreRenderedAsset {
  fileName: string;
  needsCodeReference: boolean;
}

/** An output's files, by name. */
export type OutputBundle = Record<string, OutputChunk | OutputAsset>;

// Plugins

export interface PluginContextMeta {
  rollupVersion: string;
  watchMode: boolean;
}

export interface MinimalPluginContext extends Record<LogLevel, LoggingFunction> {
  error: (error: RollupError | string) => never;
  meta: PluginContextMeta;
}

/** Values that last from one build of a watch to the next. */
export interface PluginCache {
  has(id: string): boolean;
  get<T = any>(id: string): T;
  set<T = any>(id: string, value: T): void;
  delete(id: string): boolean;
}

/** The part of `node:fs/promises` that plugins can count on. */
export interface RollupFsModule
  extends Record<'appendFile' | 'copyFile' | 'mkdir' | 'rename' | 'rmdir' | 'unlink' | 'writeFile', (...args: any[]) => Promise<unknown>>,
    Record<'mkdtemp' | 'realpath', (path: string) => Promise<string>>,
    Record<'stat' | 'lstat', (path: string) => Promise<RollupFileKind & { size: number } & Record<'atime' | 'birthtime' | 'ctime' | 'mtime', Date>>> {
  readFile(path: string, options: { encoding: any; flag?: string | number }): Promise<string>;
  readFile(path: string): Promise<Uint8Array>;
  readdir(path: string, options: { withFileTypes: true }): Promise<(RollupFileKind & { name: string })[]>;
  readdir(path: string): Promise<string[]>;
}

type RollupFileKind = Record<'isFile' | 'isDirectory' | 'isSymbolicLink', () => boolean>;

interface ResolveOptions {
  attributes: Record<string, string>;
  importerAttributes?: Record<string, string>;
  custom?: CustomPluginOptions;
  isEntry: boolean;
}

export interface PluginContext extends MinimalPluginContext {
  cache: PluginCache;
  fs: RollupFsModule;
  parse: ParseAst;
  /** Asks the other plugins, and with `skipSelf: false` this one too. */
  resolve: (source: string, importer?: string, options?: Partial<ResolveOptions> & { skipSelf?: boolean }) => Promise<ResolvedId | null>;
  /** Loads, transforms and parses a module, without putting it in the bundle. */
  load: (options: SomeModuleOptions & { id: string; resolveDependencies?: boolean }) => Promise<ModuleInfo>;
  getModuleIds: () => IterableIterator<string>;
  getModuleInfo: (id: string) => ModuleInfo | null;
  /** Returns a reference, for `getFileName`, `setAssetSource` and `import.meta.ROLLUP_FILE_URL_reference`. */
  emitFile: (file: EmittedFile) => string;
  getFileName: (reference: string) => string;
  setAssetSource: (reference: string, source: string | Uint8Array) => void;
  addWatchFile: (path: string) => void;
  getWatchFiles: () => string[];
}

/** An offset into the code, or a line from 1 and a column from 0. */
type CodePosition = number | { line: number; column: number };

export interface TransformPluginContext
  extends Omit<PluginContext, LogLevel | 'error'>,
    Record<LogLevel, (log: Parameters<LoggingFunction>[0], position?: CodePosition) => void> {
  error: (error: RollupError | string, position?: CodePosition) => never;
  getCombinedSourcemap: () => SourceMap;
}

type Patterns = string | RegExp | (string | RegExp)[];

/** For an ID a string is a glob; for code, a part of it. */
export type StringFilter = Patterns | { include?: Patterns; exclude?: Patterns };

/** A hook is a function, or an object that says when to call one. */
export type ObjectHook<Handler, Extra = unknown> = Handler | ({ handler: Handler; order?: 'pre' | 'post' | null } & Extra);

type Hook<Args extends unknown[], Result, Extra = unknown, This = PluginContext> = ObjectHook<(this: This, ...args: Args) => Result, Extra>;
type ParallelHook<Args extends unknown[]> = Hook<Args, Awaitable<void>, { sequential?: boolean }>;
type AddonHook = ObjectHook<string | ((this: PluginContext, chunk: RenderedChunk) => Awaitable<string>)>;
type Filtered<Key extends string> = { filter?: Partial<Record<Key, StringFilter>> };

interface MetaSite {
  chunkId: string;
  format: InternalModuleFormat;
  moduleId: string;
  attributes: Record<string, string>;
}

interface DynamicImportSite {
  format: InternalModuleFormat;
  moduleId: string;
  chunk: RenderedChunk;
  targetModuleId: string | null;
  targetModuleAttributes: Record<string, string>;
  targetChunk: RenderedChunk | null;
  getTargetChunkImports: () => { type: 'internal' | 'external'; fileName: string; resolvedImportPath: string; chunk?: PreRenderedChunk }[] | null;
  customResolution: string | null;
}

/** A plugin with the hooks that run for each output, in their order. */
export interface OutputPlugin {
  name: string;
  version?: string;
  /** The key of `this.cache`, if not the name. */
  cacheKey?: string;
  outputOptions?: Hook<[options: OutputOptions], OutputOptions | Nothing>;
  renderStart?: ParallelHook<[output: NormalizedOutputOptions, input: NormalizedInputOptions]>;
  renderDynamicImport?: Hook<[site: DynamicImportSite], { left: string; right: string } | Nothing>;
  resolveFileUrl?: Hook<[site: MetaSite & { referenceId: string; fileName: string; relativePath: string }], string | Nothing>;
  resolveImportMeta?: Hook<[property: string | null, site: MetaSite], string | Nothing>;
  banner?: AddonHook;
  footer?: AddonHook;
  intro?: AddonHook;
  outro?: AddonHook;
  renderChunk?: Hook<
    [code: string, chunk: RenderedChunk, options: NormalizedOutputOptions, meta: { chunks: Record<string, RenderedChunk> }],
    Awaitable<string | { code: string; map?: SourceMapInput } | Nothing>
  >;
  augmentChunkHash?: Hook<[chunk: RenderedChunk], string | void>;
  generateBundle?: Hook<[options: NormalizedOutputOptions, bundle: OutputBundle, isWrite: boolean], Awaitable<void>>;
  writeBundle?: ParallelHook<[options: NormalizedOutputOptions, bundle: OutputBundle]>;
  renderError?: ParallelHook<[error?: Error]>;
}

/** A plugin that may have the hooks of the build phase too. */
export interface Plugin<API = any> extends OutputPlugin {
  /** What it offers other plugins. */
  api?: API;
  options?: Hook<[options: InputOptions], Awaitable<InputOptions | Nothing>, unknown, MinimalPluginContext>;
  buildStart?: ParallelHook<[options: NormalizedInputOptions]>;
  resolveId?: Hook<[source: string, importer: string | undefined, options: ResolveOptions], Awaitable<ResolveIdResult>, Filtered<'id'>>;
  resolveDynamicImport?: Hook<[specifier: string | AstNode, importer: string, options: Pick<ResolveOptions, 'attributes' | 'importerAttributes'>], Awaitable<ResolveIdResult>>;
  load?: Hook<[id: string, options: Pick<ModuleOptions, 'attributes'>], Awaitable<LoadResult>, Filtered<'id'>>;
  shouldTransformCachedModule?: Hook<
    [module: ModuleOptions & { id: string; code: string; ast: ProgramNode; resolvedSources: Record<string, ResolvedId> }],
    Awaitable<boolean | Nothing>
  >;
  transform?: Hook<[code: string, id: string, options: Pick<ModuleOptions, 'attributes'>], Awaitable<TransformResult>, Filtered<'id' | 'code'>, TransformPluginContext>;
  moduleParsed?: ParallelHook<[info: ModuleInfo]>;
  buildEnd?: ParallelHook<[error?: Error]>;
  closeBundle?: ParallelHook<[error?: Error]>;
  /** Returns `false` to drop a log. */
  onLog?: Hook<[level: LogLevel, log: RollupLog], boolean | Nothing, unknown, MinimalPluginContext>;
  watchChange?: ParallelHook<[id: string, change: { event: ChangeEvent }]>;
  closeWatcher?: ParallelHook<[]>;
}

export type PluginImpl<Options extends object = object, API = any> = (options?: Options) => Plugin<API>;

// rollup()

/** The version of Rollup whose interface this package has. */
export const VERSION: string;

/** Loads and links the modules, with Rollup's defaults. It ignores `output`. */
export function rollup(options: RollupOptions): Promise<RollupBuild>;

export interface RollupBuild {
  generate: (options: OutputOptions) => Promise<RollupOutput>;
  write: (options: OutputOptions) => Promise<RollupOutput>;
  /** Runs the `closeBundle` hooks, and frees the modules. */
  close: () => Promise<void>;
  closed: boolean;
  watchFiles: string[];
  cache: RollupCache | undefined;
  /** Milliseconds, and memory gained and in use. It is there with `perf`. */
  getTimings?: () => Record<string, [number, number, number]>;
}

export interface RollupOutput {
  /** Entries, then other chunks, then assets. */
  output: [OutputChunk, ...(OutputChunk | OutputAsset)[]];
}

/** Its contents are no promise. */
export interface RollupCache {
  modules: unknown[];
  plugins?: Record<string, unknown>;
}

// watch()

/** Builds and writes the configs, and again after each change, with Rollup's defaults. */
export function watch(options: RollupOptions | RollupOptions[]): RollupWatcher;

export type RollupWatchOptions = RollupOptions;
export type ChangeEvent = 'create' | 'update' | 'delete';

export interface WatcherOptions {
  /** How long to wait for further changes, in milliseconds. */
  buildDelay?: number;
  include?: Patterns;
  exclude?: Patterns;
  skipWrite?: boolean;
  onInvalidate?: (id: string) => void;
  /** Ignored. */
  allowInputInsideOutputPath?: boolean;
  /** Ignored. */
  chokidar?: object;
  /** Ignored. */
  clearScreen?: boolean;
}

export type RollupWatcherEvent =
  | { code: 'START' }
  | { code: 'BUNDLE_START'; input?: InputOption; output: readonly string[] }
  | { code: 'BUNDLE_END'; input?: InputOption; output: readonly string[]; duration: number; result: RollupBuild }
  | { code: 'ERROR'; error: RollupError; result: RollupBuild | null }
  | { code: 'END' };

interface WatcherEvents {
  event: [event: RollupWatcherEvent];
  change: [id: string, change: { event: ChangeEvent }];
  restart: [];
  close: [];
}

type Subscription<Self> = <Name extends keyof WatcherEvents>(name: Name, listener: (...args: WatcherEvents[Name]) => unknown) => Self;

/** It waits for its listeners before it goes on. */
export interface RollupWatcher {
  on: Subscription<this>;
  once: Subscription<this>;
  /** Like `on`, until the next build starts. */
  onCurrentRun: Subscription<this>;
  off: Subscription<this>;
  emit<Name extends keyof WatcherEvents>(name: Name, ...args: WatcherEvents[Name]): Promise<unknown>;
  removeAllListeners(): this;
  removeListenersForCurrentRun(): this;
  close(): Promise<void>;
}

export {};
