// Gives a module its code: the load hook or the file, and then the chain of transform hooks.
import { readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { loggingContext } from './context.mjs';
import { blame, callHook } from './hooks.mjs';
import { failure } from './logs.mjs';
import { fileOf, withoutBOM } from './module.mjs';
import { applyResult, SourceMap } from './sourcemap.mjs';
import { isThenable, shown } from './util.mjs';

/** @import { EmittedFile, ModuleOptions, PluginCache, ResolvedId, TransformPluginContext } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { Hook } from './hooks.mjs' */
/** @import { Module } from './module.mjs' */
/** @import { Step } from './sourcemap.mjs' */

/**
 * What the transform hooks made of a module, which a later build can reuse.
 * @typedef {object} Transformed
 * @property {string} id
 * @property {string} originalCode
 * @property {string} code
 * @property {Step[]} steps
 * @property {boolean} hasTree
 * @property {Omit<ModuleOptions, 'attributes'>} options
 * @property {EmittedFile[]} emitted
 * @property {string[]} dependencies The files that the hooks gave to addWatchFile.
 * @property {boolean} isReusable False if a hook used `this.cache`, and so caches by itself.
 * @property {Record<string, ResolvedId>} resolvedSources
 */

/**
 * @param {Build} build
 * @param {Module} module
 * @param {string | undefined} importer
 */
export async function loadCode(build, module, importer) {
  const { id, attributes } = module;
  const loaded = build.driver.has('load') ? await build.driver.first('load', [id, { attributes }], id) : undefined;
  if (loaded) takeLoaded(module, loaded.answer, loaded.hook);
  else if (!id.includes('\0')) build.watchFiles.add(resolve(build.cwd, fileOf(id)));

  const hooks = build.driver.hooks('transform').filter(hook => hook.acceptsID?.(id) !== false);
  if (!loaded && (hooks.length > 0 || !build.canBinaryRead(id))) {
    try {
      module.originalCode = withoutBOM(build.hasOwnFS ? await build.options.fs.readFile(id, { encoding: 'utf8' }) : readFileSync(fileOf(isAbsolute(id) ? id : resolve(build.cwd, id)), 'utf8'));
    } catch (/** @type {any} */ cause) {
      const reason = id.includes('\0') ? 'no plugin loads it' : cause.message;
      throw failure('UNLOADABLE_MODULE', `cannot load ${shown(id, build.cwd)}: ${reason}`, { id: importer, exporter: id, cause });
    }
  }
  module.code = module.originalCode;
  if (hooks.length > 0 && !(build.cached.has(id) && (await reuse(build, module)))) await transform(build, module, hooks);
  module.isFromPlugin = Boolean(loaded) || module.hasTree || module.code !== module.originalCode;
}

/**
 * @param {Module} module
 * @param {any} answer
 * @param {Hook} hook
 */
function takeLoaded(module, answer, hook) {
  const { code, map, ast, ...options } = typeof answer === 'string' ? /** @type {any} */ ({ code: answer }) : answer;
  if (typeof code !== 'string') throw Object.assign(blame('it must return a string, null or an object with a string as "code"', { hook, id: module.id }), { code: 'BAD_LOADER' });
  module.originalCode = withoutBOM(code);
  module.hasTree = Boolean(ast);
  module.lastHook = hook;
  if (map) module.loadStep = { plugin: hook.plugin.name, map };
  module.update(options);
}

/**
 * Takes over the last build's work on a module, if its code is the same and no plugin objects.
 * @param {Build} build
 * @param {Module} module
 */
async function reuse(build, module) {
  const cached = /** @type {Transformed} */ (build.cached.get(module.id));
  if (!cached.isReusable || cached.originalCode !== module.originalCode) return false;
  const { id, code, resolvedSources, options } = cached;
  const description = {
    ...options, id, code, resolvedSources, attributes: module.attributes,
    get ast() { return build.parser.parse(code, { jsx: true }); },
  };
  if ((await build.driver.first('shouldTransformCachedModule', [description], id))?.answer) return false;

  Object.assign(module, { code, steps: [...cached.steps], hasTree: cached.hasTree });
  module.update(options);
  for (const file of cached.emitted) build.files.emit(file);
  for (const file of cached.dependencies) build.watchFiles.add(file);
  build.transformed.set(id, cached);
  return true;
}

/**
 * @param {Build} build
 * @param {Module} module
 * @param {Hook[]} hooks
 */
async function transform(build, module, hooks) {
  const { id, attributes } = module;
  let code = /** @type {string} */ (module.code);
  /** @type {Pick<Transformed, 'emitted' | 'dependencies' | 'isReusable'>} */
  const effects = { emitted: [], dependencies: [], isReusable: true };
  for (const hook of hooks) {
    if (hook.acceptsCode?.(code) === false) continue;
    let result = callHook(hook, transformContext(build, module, hook, code, effects), [code, id, { attributes }], id);
    if (isThenable(result)) result = await result;
    if (typeof result === 'object' && result !== null) module.update(result);
    if (!result && result !== '') continue;
    if (typeof result === 'object' && (result.code ?? null) === null) continue;
    const before = code;
    code = applyResult(result, code, { hook, id }, module.steps);
    module.hasTree = Boolean(result.ast);
    if (code !== before) module.lastHook = hook;
  }
  module.code = code;
  if (build.options.cache === false) return;
  const { meta, moduleSideEffects, syntheticNamedExports, steps, hasTree, originalCode = '' } = module;
  build.transformed.set(id, { id, originalCode, code, steps, hasTree, options: { meta, moduleSideEffects, syntheticNamedExports }, resolvedSources: {}, ...effects });
}

/**
 * @param {Build} build
 * @param {Module} module
 * @param {Hook} hook
 * @param {string} code
 * @param {Pick<Transformed, 'emitted' | 'dependencies' | 'isReusable'>} effects
 * @returns {TransformPluginContext}
 */
function transformContext(build, module, { plugin }, code, effects) {
  const context = build.driver.contextOf(plugin);
  /** @type {(use: (id: string, value?: any) => any) => any} */
  const noted = use => (/** @type {string} */ id, /** @type {unknown} */ value) => ((effects.isReusable = false), use(id, value));
  const { get, set, has, delete: remove } = context.cache;
  return {
    ...context,
    ...loggingContext(build.logger, plugin, build.cwd, { id: module.id, code }),
    cache: /** @type {PluginCache} */ ({ get: noted(get), set: noted(set), has: noted(has), delete: noted(remove) }),
    addWatchFile(file) {
      effects.dependencies.push(resolve(build.cwd, file));
      context.addWatchFile(file);
    },
    emitFile(file) {
      effects.emitted.push(file);
      return context.emitFile(file);
    },
    setAssetSource() {
      throw failure('INVALID_SETASSETSOURCE', 'a transform hook must give an asset its source as it emits it');
    },
    getCombinedSourcemap: () => /** @type {any} */ (new SourceMap(module.combinedMap())),
  };
}
