import type * as rollup from './rollup.cjs';

export * from './rollup.cjs';

/** Options that may stand in an output, or at the top level for all outputs. */
export interface CodeOptions {
  /** Replaces free identifiers and member chains. A string is the text of an expression. */
  define?: Record<string, string | number | boolean | null>;
  minify?: boolean;
  /**
   * If false, `minify` also shortens the names of functions and classes, which code can read.
   * @default true
   */
  keepNames?: boolean;
  /** Shortens the unquoted property names that match, alike in all files of an output. A string is the source of a pattern. */
  mangleProps?: RegExp | string;
  /** Bundles each entry's type declarations into a file beside its code. */
  dts?: boolean;
  /**
   * Editions such as `'es2020'`, or engines such as `['node18', 'safari15']`. Syntax that any of them lacks is lowered.
   * @default 'esnext'
   */
  target?: string | string[];
  /**
   * One scope, or a table of modules with a runtime.
   * @default 'flat'
   */
  linker?: 'flat' | 'table';
  /** A file, ending in `.html` or `.json`, that tells what is in the bundle and why. At the top level it is of the first output. */
  report?: string;
}

/** One bundle of the entries. */
export interface OutputOptions extends CodeOptions, rollup.RollupOutputSettings {
  file?: string;
  /** A folder for several entries, chunks or preserved modules. */
  dir?: string;
  /** @default 'es' */
  format?: rollup.ModuleFormat;
  /** The global of `iife` and `umd` output. It may be dotted. */
  name?: string;
  /** Adds named exports to that global, if it exists. */
  extend?: boolean;
  /** The global behind each external, in `iife` and `umd` output. These imports become external. */
  globals?: Record<string, string> | ((id: string) => string);
  /**
   * `merged` makes `require('lib')` the default export, with the named ones attached.
   * @default 'auto'
   */
  exports?: 'auto' | 'default' | 'named' | 'none' | 'merged';
  /**
   * Whether named exports are marked with `__esModule`.
   * @default 'if-default-prop'
   */
  esModule?: boolean | 'if-default-prop';
  /**
   * How formats other than `es` and `system` read an external's default export.
   * @default 'default'
   */
  interop?: rollup.InteropType | ((id: string | null) => rollup.InteropType);
  sourcemap?: boolean | 'inline' | 'hidden';
  sourcemapExcludeSources?: boolean;
  /** Text at the top, outside the format's wrapper. */
  banner?: rollup.Addon;
  /** Text at the bottom, outside the format's wrapper. */
  footer?: rollup.Addon;
  /** Text at the top, inside the format's wrapper. */
  intro?: rollup.Addon;
  /** Text at the bottom, inside the format's wrapper. */
  outro?: rollup.Addon;
  /**
   * A pattern under `dir`, with `[name]`, `[format]`, `[hash]` and `[hash:N]`.
   * @default '[name].js'
   */
  entryFileNames?: string | ((chunk: rollup.PreRenderedChunk) => string);
  /** @default '[name]-[hash].js' */
  chunkFileNames?: string | ((chunk: rollup.PreRenderedChunk) => string);
  /**
   * A pattern with `[name]`, `[ext]`, `[extname]` and the hashes.
   * @default 'assets/[name]-[hash][extname]'
   */
  assetFileNames?: string | ((asset: rollup.PreRenderedAsset) => string);
  inlineDynamicImports?: boolean;
  /** Writes one file for each module. */
  preserveModules?: boolean;
  /** The folder whose modules go straight into `dir`. The default is the deepest one that holds them all. */
  preserveModulesRoot?: string;
}

/** What to read. */
export interface InputOptions extends CodeOptions, rollup.RollupInputSettings {
  /** The entry modules. An object's keys are their `[name]`. */
  input?: rollup.InputOption;
  /** Imports to leave as they are. `'a'` also covers `'a/sub'`, and `*` is a wildcard. */
  external?: rollup.ExternalOption;
  /**
   * `external` leaves the `dependencies` and `peerDependencies` of the entry's package.json as imports.
   * @default 'bundle'
   */
  packages?: 'bundle' | 'external';
  /**
   * Chooses the conditions and main fields of packages.
   * @default 'neutral'
   */
  platform?: 'neutral' | 'node' | 'browser';
  /** Further conditions for `exports` and `imports` in package.json. */
  conditions?: string[];
  /** Replaces a specifier, or its leading path segments, before it is resolved. */
  alias?: Record<string, string>;
  /** The default is the nearest tsconfig.json to each source. */
  tsconfig?: string;
  /**
   * What an import cycle outside node_modules leads to.
   * @default 'warn'
   */
  cycles?: 'warn' | 'error' | 'ignore';
  /** @default true */
  treeshake?: boolean | rollup.TreeshakingPreset | rollup.TreeshakingOptions;
  /** Fails the build, and writes nothing, if there is a warning. */
  failAfterWarnings?: boolean;
  /** Removes the other files from the output folders after a good build. It refuses a folder that holds a source. */
  clean?: boolean;
  /** Keeps the command from printing warnings and its summary. */
  silent?: boolean;
  /** The least level of the logs that are passed on. The default is `info`. */
  logLevel?: 'silent' | 'warn' | 'info' | 'debug';
}

/** A config whose entries may come from plugins. */
export interface RollupOptions extends InputOptions {
  output?: OutputOptions | OutputOptions[];
}

/** What to read, and the outputs to make of it. */
export interface Config extends RollupOptions {
  input: rollup.InputOption;
}

/** Builds every file that package.json promises. The other settings apply to all of them. */
export interface LibraryConfig extends Omit<Config, 'input' | 'output'> {
  library: true;
  output?: Omit<OutputOptions, 'file' | 'dir' | 'format' | 'entryFileNames'>;
}

/** A config file's export may be a function of the command's flags, `--configXyz` included. */
export type ConfigFunction = (flags: Record<string, unknown>) => RollupOptions | RollupOptions[] | LibraryConfig | Promise<RollupOptions | RollupOptions[] | LibraryConfig>;

/** Returns its argument. It gives a config file types. */
export function defineConfig(config: Config): Config;
export function defineConfig(config: LibraryConfig): LibraryConfig;
export function defineConfig(config: Config[]): Config[];
export function defineConfig(config: ConfigFunction): ConfigFunction;
export function defineConfig(config: RollupOptions): RollupOptions;
export function defineConfig(config: RollupOptions[]): RollupOptions[];

export interface BuildOptions extends Omit<Config, 'report'> {
  /**
   * The folder that relative paths start at.
   * @default process.cwd()
   */
  cwd?: string;
  /**
   * With `false`, every file stays in memory.
   * @default true
   */
  write?: boolean;
  /** A file to write the report to, or `true` to have it only in the result. */
  report?: string | boolean;
  /** Ends the build early. */
  signal?: AbortSignal;
}

export type LibraryBuildOptions = Omit<BuildOptions, 'input' | 'output'> & Pick<LibraryConfig, 'library' | 'output'>;

export interface BuildResult {
  outputs: OutputFile[];
  warnings: Message[];
  /** The first of `reports`. It is there if `report` is `true` or names a `.json` file. */
  report?: Report;
  /** The report of each output, or `null` where none was asked for. */
  reports: (Report | null)[];
}

export interface OutputFile {
  /** Absolute. It is absent for the code of an output with neither `file` nor `dir`. */
  path?: string;
  kind: 'entry' | 'chunk' | 'asset' | 'sourcemap' | 'report' | 'declaration';
  /** The index of the output that the file belongs to, counted through all configs. */
  output: number;
  /** In bytes. */
  size: number;
  text: string;
  /** The contents of an asset, which need not be text. */
  bytes?: Uint8Array;
}

/**
 * What is in a bundle and why: the contents of `--report FILE.json`. Paths are relative to the working folder, with
 * `/` between their parts. Each `module` indexes `modules`, and each `file` indexes `files`.
 */
export interface Report {
  version: 1;
  format: rollup.InternalModuleFormat;
  /** If set, only the sizes of files and of the runtime are after minifying. */
  minify: boolean;
  /** If not set, `exports` and `effects` are empty, and `baseBytes` is 0. */
  treeshake: boolean;
  files: ReportFile[];
  entries: ReportEntry[];
  /** Removed modules and externals too. */
  modules: ReportModule[];
  /** The top-level statements that stay whatever a consumer imports. */
  effects: ReportEffect[];
  /** The style sheets, copied files and workers. */
  assets: ReportAsset[];
  /** What the codes in this report mean. */
  reasons: { wrapped: Record<string, ReportReason>; effects: Record<string, ReportReason>; fixes: Record<string, ReportReason> };
}

export interface ReportReason {
  text: string;
  fix: string;
}

export interface ReportFile {
  /** Absent for the code of an output with neither `file` nor `dir`. */
  path?: string;
  bytes: number;
  /** The part of `bytes` that is the bundler's runtime and helpers. */
  runtimeBytes: number;
}

export interface ReportAsset {
  /** Absent for the style sheet of an output with neither `file` nor `dir`. */
  path?: string;
  kind: 'css' | 'file' | 'worker';
  bytes: number;
  /** The files that it is made of, each with its size on disk and in the asset. */
  sources: { path: string; bytesIn: number; bytesOut: number }[];
}

export interface ReportEntry {
  module: number;
  file: number;
  /** What a consumer pays who imports no name. */
  baseBytes: number;
  baseMinifiedBytes: number;
  exports: ReportExport[];
  /** Its effects by module, with the largest saving first. */
  effects: ReportModuleEffects[];
  /** The safe ways to make it cheaper, with the largest saving first. */
  advice: ReportAdvice[];
}

/** How much less a consumer would pay who imports no name. */
export interface ReportSaving {
  savedBytes: number;
  savedMinifiedBytes: number;
  /** A key of `reasons.fixes`. Absent if no fix is known to be safe. */
  fix?: string;
}

export interface ReportModuleEffects extends ReportSaving {
  module: number;
  /** With the largest saving first. Each `effect` indexes `effects`. */
  statements: (ReportSaving & { effect: number })[];
}

export interface ReportAdvice extends ReportSaving {
  fix: string;
  /** For `annotate`, the statement, as an index into `effects`. */
  effect?: number;
  /** For `side-effects`, the modules whose files `sideEffects` must list. Absent if it can be `false`. */
  modules?: number[];
}

export interface ReportExport {
  name: string;
  /** The module that declares it. */
  module: number;
  /** What a consumer pays who imports only this name, `baseBytes` included. */
  bytes: number;
  minifiedBytes: number;
}

export interface ReportModule {
  /** For an external, its specifier. */
  path: string;
  kind: 'es' | 'commonjs' | 'json' | 'css' | 'external';
  bytesIn: number;
  bytesOut: number;
  /** Absent if none of its text stays. */
  file?: number;
  /** In its stead, for a style sheet: an index into `assets`. */
  asset?: number;
  /** The last link of the import chain that brought it in. Absent for an entry. */
  importer?: { module: number; line: number; by: 'import' | 'import()' | 'require()' };
  /** Why it is not flat: a key of `reasons.wrapped`. */
  wrapped?: string;
  /** Its top-level variables whose name had to change. */
  renames?: { from: string; to: string }[];
}

export interface ReportEffect extends ReportExcerpt {
  module: number;
  /** The size of the statement and of all that it keeps alive. */
  bytes: number;
  /** A key of `reasons.effects`. */
  reason: string;
  /** The part that has the effect. Absent if that is the whole statement. */
  culprit?: ReportExcerpt;
}

export interface ReportExcerpt {
  /** Counted from 1. */
  line: number;
  /** Counted from 1, in UTF-16 code units. */
  column: number;
  /** The start of the code, on one line. It ends in `…` if there is more. */
  code: string;
}

export interface Message {
  severity: 'error' | 'warning';
  text: string;
  /** Relative to the working folder, with `/` between its parts. */
  path?: string;
  /** Counted from 1. */
  line?: number;
  /** Counted from 1, in UTF-16 code units. */
  column?: number;
  /** Two lines: the source, and a mark under the place. */
  frame?: string;
  /** Explanations and suggested fixes. */
  notes?: string[];
}

/** A failed build. Its `message` is what the command would print. */
export class BuildError extends Error {
  private constructor();
  errors: Message[];
  warnings: Message[];
}

/** Builds every output. It writes all files or, if it rejects with a {@link BuildError}, none. */
export function build(options: BuildOptions | LibraryBuildOptions | BuildOptions[]): Promise<BuildResult>;
