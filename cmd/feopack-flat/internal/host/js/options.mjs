// Options in two forms: with Rollup's defaults filled in, for hooks; and as JSON, for the binary, which checks them.
import fs from 'node:fs/promises';
import { resolve } from 'node:path';
import { isRegExp } from 'node:util/types';
import { matches } from './filter.mjs';
import { isObject, toArray } from './util.mjs';

/** @import { InputOptions, NormalizedInputOptions, NormalizedOutputOptions, NormalizedTreeshakingOptions, OutputOptions, Plugin } from 'feopack-flat' */

/**
 * Returns a value as plain data, in which regular expressions and functions are spelled as the binary expects them.
 * @param {unknown} value
 */
export const toJSON = value => JSON.parse(JSON.stringify(value, spell) ?? 'null');

/**
 * @param {string} key
 * @param {unknown} value
 */
function spell(key, value) {
  if (isRegExp(value)) return { $regexp: value.source, flags: value.flags };
  if (typeof value === 'function') return { $function: true };
  // These may be circular, and it only matters whether they are there.
  if (key === 'cache' && isObject(value)) return true;
  if (key === 'fs' && isObject(value) && typeof value.readFile === 'function') return { $function: true };
  if (key === 'plugins' && typeof value === 'object') return [value].flat(Infinity).map(plugin => plugin && {});
  return value;
}

/**
 * Returns the options that are given, over their defaults.
 * @template {object} T
 * @param {T} defaults
 * @param {any} given
 * @returns {T}
 */
function over(defaults, given) {
  const entries = Object.entries(defaults).map(([key, fallback]) => {
    const value = given?.[key] ?? fallback;
    return [key, booleans.has(key) ? Boolean(value) : value];
  });
  return Object.fromEntries(entries);
}

/** The options of which Rollup only asks whether they are truthy, as in `compact: process.env.RELEASE`. */
const booleans = new Set([
  'compact', 'dynamicImportInCjs', 'experimentalLogSideEffects', 'extend', 'externalImportAttributes', 'externalLiveBindings', 'freeze',
  'inlineDynamicImports', 'noConflict', 'onlyExplicitManualChunks', 'perf', 'preserveModules', 'preserveSymlinks', 'shimMissingExports',
  'sourcemapDebugIds', 'sourcemapExcludeSources', 'strict', 'strictDeprecations', 'systemNullSetters', 'validate',
]);

/**
 * @param {InputOptions} given
 * @param {Pick<NormalizedInputOptions, 'plugins' | 'onLog' | 'external'>} derived
 * @param {string} cwd
 * @returns {NormalizedInputOptions}
 */
export function normalizeInput(given, derived, cwd) {
  const options = over(
    {
      cache: undefined, context: 'undefined', experimentalCacheExpiry: 10, experimentalLogSideEffects: false, fs, logLevel: 'info',
      makeAbsoluteExternalsRelative: 'ifRelativeSource', maxParallelFileOps: 1000, perf: false, preserveEntrySignatures: 'exports-only',
      preserveSymlinks: false, shimMissingExports: false, strictDeprecations: false,
    },
    given,
  );
  const { input, moduleContext } = given;
  const contexts = new Map(isObject(moduleContext) ? Object.entries(moduleContext).map(([path, text]) => [resolve(cwd, path), text]) : []);
  return /** @type {any} */ ({
    ...options,
    ...derived,
    cache: given.cache === true ? undefined : (/** @type {any} */ (given.cache)?.cache ?? given.cache), // A bundle stands for its cache.
    jsx: given.jsx ? normalizeJSX(given.jsx) : false,
    input: isObject(input) ? input : toArray(input),
    moduleContext: (/** @type {string} */ id) => (typeof moduleContext === 'function' ? moduleContext(id) : contexts.get(id)) ?? options.context,
    treeshake: given.treeshake !== false && normalizeTreeshake(given.treeshake),
  });
}

/**
 * Returns the test for a list of IDs and patterns, or for a function.
 * @param {any} option
 * @returns {(id: string, ...rest: any[]) => boolean}
 */
export function idMatcher(option) {
  if (typeof option === 'function') return (id, ...rest) => !id.startsWith('\0') && Boolean(option(id, ...rest));
  if (option === true) return () => true;
  const items = toArray(option);
  const [ids, patterns] = [new Set(items), items.filter(item => isRegExp(item))];
  return id => ids.has(id) || patterns.some(pattern => matches(pattern, id));
}

/**
 * Reports whether a value is a regular expression that the binary cannot run: it looks around, or refers back.
 * @param {unknown} value
 */
export const isBeyondGo = value => isRegExp(value) && /\(\?<?[=!]|\\[1-9k]/.test(value.source);

/** @type {Record<string, object>} */
const treeshakePresets = {
  safest: { correctVarValueBeforeDeclaration: true },
  smallest: { moduleSideEffects: false, propertyReadSideEffects: false, tryCatchDeoptimization: false, unknownGlobalSideEffects: false },
};

/**
 * @param {any} given
 * @returns {NormalizedTreeshakingOptions}
 */
function normalizeTreeshake(given) {
  const defaults = {
    annotations: true, correctVarValueBeforeDeclaration: false, manualPureFunctions: [], moduleSideEffects: /** @type {any} */ (true),
    propertyReadSideEffects: true, tryCatchDeoptimization: true, unknownGlobalSideEffects: true,
  };
  const options = over({ ...defaults, ...treeshakePresets[given?.preset ?? given] }, isObject(given) ? given : {});
  const rule = options.moduleSideEffects;
  const listed = idMatcher(Array.isArray(rule) && rule);
  /** @type {NormalizedTreeshakingOptions['moduleSideEffects']} */
  const moduleSideEffects = (id, external) => {
    if (typeof rule === 'function') return id.startsWith('\0') || rule(id, external) !== false;
    return rule === 'no-external' ? !external : Array.isArray(rule) ? listed(id) : Boolean(rule);
  };
  return { ...options, moduleSideEffects };
}

const react = { factory: 'React.createElement', fragment: 'React.Fragment', importSource: 'react' };

/** @type {Record<string, object>} */
const jsxPresets = {
  react,
  'react-jsx': { ...react, mode: 'automatic' },
  preserve: { mode: 'preserve' },
  'preserve-react': { ...react, mode: 'preserve' },
};

/** @param {any} given */
function normalizeJSX(given) {
  const options = { ...jsxPresets[given.preset ?? given], ...(isObject(given) && given) };
  if (options.mode === 'preserve') return over({ mode: 'preserve', factory: null, fragment: null, importSource: null }, options);
  if (options.mode === 'automatic') return over({ mode: 'automatic', factory: react.factory, importSource: 'react', jsxImportSource: 'react/jsx-runtime' }, options);
  return over({ ...react, mode: 'classic', importSource: null }, options);
}

/** @type {Record<string, string>} */
const formatAliases = { esm: 'es', module: 'es', commonjs: 'cjs', systemjs: 'system' };

/**
 * @param {OutputOptions} given
 * @param {Plugin[]} plugins
 * @param {string} cwd
 * @returns {NormalizedOutputOptions}
 */
export function normalizeOutput(given, plugins, cwd) {
  const format = formatAliases[given.format ?? 'es'] ?? given.format ?? 'es';
  const defaults = {
    assetFileNames: 'assets/[name]-[hash][extname]', chunkFileNames: '[name]-[hash].js', compact: false, dir: undefined, dynamicImportInCjs: true,
    entryFileNames: '[name].js', esModule: 'if-default-prop', experimentalMinChunkSize: 1, exports: 'auto', extend: false,
    externalImportAttributes: given.externalImportAssertions ?? true, externalLiveBindings: true, file: undefined, freeze: true, globals: {},
    hashCharacters: 'base64', hoistTransitiveImports: true, importAttributesKey: 'with', indent: true, inlineDynamicImports: false,
    manualChunks: {}, minifyInternalExports: format === 'es' || format === 'system', name: undefined, noConflict: false,
    onlyExplicitManualChunks: false, paths: {}, preserveModules: false, reexportProtoFromExternal: true, sourcemapBaseUrl: undefined,
    sourcemapDebugIds: false, sourcemapExcludeSources: false, sourcemapFile: undefined, sourcemapFileNames: undefined,
    sourcemapPathTransform: undefined, strict: true, systemNullSetters: true, validate: false, virtualDirname: '_virtual',
  };
  const { generatedCode, interop, sanitizeFileName = true, sourcemap, sourcemapIgnoreList, preserveModulesRoot } = given;
  const isModern = (isObject(generatedCode) ? generatedCode.preset : generatedCode) === 'es2015';
  const modern = { arrowFunctions: isModern, constBindings: isModern, objectShorthand: isModern, reservedNamesAsProps: true, symbols: isModern };
  /** @param {any} addon */
  const asFunction = addon => (typeof addon === 'function' ? addon : async () => (await addon) || '');
  return /** @type {any} */ ({
    ...over(defaults, given),
    format,
    plugins,
    amd: over({ autoId: false, basePath: '', define: 'define', forceJsExtensionForImports: false, id: undefined }, given.amd),
    generatedCode: over(modern, isObject(generatedCode) ? generatedCode : {}),
    banner: asFunction(given.banner),
    footer: asFunction(given.footer),
    intro: asFunction(given.intro),
    outro: asFunction(given.outro),
    interop: typeof interop === 'function' ? interop : () => interop ?? 'default',
    preserveModulesRoot: typeof preserveModulesRoot === 'string' ? resolve(cwd, preserveModulesRoot) : undefined,
    sanitizeFileName: typeof sanitizeFileName === 'function' ? sanitizeFileName : sanitizeFileName ? sanitize : (/** @type {string} */ name) => name,
    sourcemap: sourcemap === 'inline' || sourcemap === 'hidden' ? sourcemap : Boolean(sourcemap),
    sourcemapIgnoreList:
      typeof sourcemapIgnoreList === 'function' ? sourcemapIgnoreList : (/** @type {string} */ source) => sourcemapIgnoreList !== false && source.includes('node_modules'),
  });
}

/** @param {string} name */
// eslint-disable-next-line no-control-regex
const sanitize = name => name.replace(/[\0-\x1f\x7f"#$%&*+,:;<=>?[\]^`{|}]/g, '_');

/**
 * Returns the options that the binary is to follow. Functions are called from here, so they stay behind.
 * @param {object} given
 * @param {string[]} omitted Those that take effect here, whatever their value.
 * @returns {Record<string, any>}
 */
export function forBinary(given, omitted) {
  const kept = Object.entries(given).filter(([key, value]) => value !== undefined && typeof value !== 'function' && !omitted.includes(key));
  return toJSON(Object.fromEntries(kept.map(([key, value]) => [key, booleans.has(key) && value !== null ? Boolean(value) : value])));
}
