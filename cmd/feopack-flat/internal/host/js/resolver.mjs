// Finds what an import names: by the "external" option, then the plugins, then the binary's resolver.
import { dirname, isAbsolute, resolve } from 'node:path';
import { blame, callHook } from './hooks.mjs';
import { isRelative, isThenable, shown } from './util.mjs';

/** @import { CustomPluginOptions, PartialResolvedId, Plugin, PluginContext, ResolvedId } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { Hook } from './hooks.mjs' */
/** @import { Module, Request } from './module.mjs' */

/**
 * The binary's resolution of a specifier.
 * @typedef {object} Builtin
 * @property {string} id
 * @property {boolean} [external]
 * @property {boolean} [listed] The options make it external, so plugins have no say.
 * @property {boolean} [pure] Its package.json says that it has no side effects.
 *
 * @typedef {object} Question
 * @property {string} source
 * @property {string | undefined} importer
 * @property {{ attributes: Record<string, string>, custom?: CustomPluginOptions, isEntry: boolean, importerAttributes?: Record<string, string> }} options
 * @property {Skip[]} skips
 * @property {Request} [request] The import that it stands for, if it is one.
 *
 * @typedef {{ plugin: Plugin, source: string, importer: string | undefined }} Skip A plugin that asked this itself, and so must not be asked.
 */

/** What `resolvedBy` says if no plugin did it. */
const builtinName = 'rollup';

export class Resolver {
  #build;

  /** @param {Build} build */
  constructor(build) {
    this.#build = build;
  }

  /**
   * Returns a plugin's `this.resolve`.
   * @param {Plugin} plugin
   * @param {Skip[]} skips Those of the call that the plugin is answering.
   * @returns {PluginContext['resolve']}
   */
  resolveFor(plugin, skips) {
    return async (source, importer, { attributes = {}, custom, isEntry = !importer, importerAttributes, skipSelf = true } = {}) => {
      if (skipSelf && isSkipped(skips, plugin, source, importer)) return null; // Two plugins are asking each other.
      const options = { attributes, custom, isEntry, importerAttributes };
      return this.resolve({ source, importer, options, skips: skipSelf ? [...skips, { plugin, source, importer }] : skips });
    };
  }

  /**
   * Returns what an import names. A package that nothing resolves stays an import, if those are the defaults.
   * @param {Module} module
   * @param {Request} request
   * @returns {Promise<ResolvedId | null>}
   */
  async resolveImport(module, request) {
    const { specifier: source, kind, attributes = {} } = request;
    const custom = kind === 'require' ? { 'node-resolve': { isRequire: true } } : {};
    const question = { source, importer: module.id, options: { attributes, custom, isEntry: false, importerAttributes: module.attributes }, skips: [], request };
    const answered = kind === 'dynamic' && (await this.#build.driver.first('resolveDynamicImport', [source, module.id, question.options], module.id));
    const resolution = answered ? this.normalize(answered.answer, question, answered.hook) : await this.resolve(question);
    if (resolution || isRelative(source) || !this.#build.leavesPackages) return resolution;

    const message = `"${source}" is imported by ${shown(module.id, this.#build.cwd)}, and no plugin resolves it, so it stays an import`;
    this.#build.logger.log('warn', { code: 'UNRESOLVED_IMPORT', id: module.id, exporter: source, message: `${message}\nlist it in "external", or set packages: 'bundle'` });
    return this.withDefaults({ id: source, external: true }, attributes);
  }

  /**
   * @param {Question} question
   * @returns {Promise<ResolvedId | null>}
   */
  async resolve(question) {
    const { source, importer, options, skips, request } = question;
    const { driver, knowsExternals } = this.#build;
    if (!options.isEntry && this.#build.options.external(source, importer, false)) return this.normalize(false, question);
    let builtin = request ? (request.builtin ?? null) : knowsExternals ? await this.#askBinary(question) : undefined;

    for (const hook of builtin?.listed ? [] : driver.hooks('resolveId')) {
      if (hook.acceptsID?.(source) === false || isSkipped(skips, hook.plugin, source, importer)) continue;
      const context = driver.contextOf(hook.plugin);
      let answer = callHook(hook, skips.length > 0 ? { ...context, resolve: this.resolveFor(hook.plugin, skips) } : context, [source, importer, options], importer);
      if (isThenable(answer)) answer = await answer;
      if (answer !== null && answer !== undefined) return this.normalize(answer, question, hook);
    }

    if (this.#build.hasOwnFS && !builtin?.listed) builtin = (await this.#findInOwnFS(question)) ?? builtin;
    if (builtin === undefined) builtin = await this.#askBinary(question);
    if (!builtin) return this.#build.options.external(this.#externalID(source, importer), importer, true) ? this.normalize(false, question) : null;
    return this.normalize({ id: builtin.id, external: builtin.external, moduleSideEffects: builtin.pure ? false : null }, question);
  }

  /**
   * @param {Question} question
   * @returns {Promise<Builtin | null>}
   */
  async #askBinary({ source, importer, options }) {
    const { leavesPackages, knowsExternals } = this.#build;
    if (leavesPackages && !knowsExternals && importer && !isRelative(source) && !isAbsolute(source)) return null;
    return this.#build.request('resolve', { specifier: source, importer, kind: options.custom?.['node-resolve']?.isRequire ? 'require' : undefined });
  }

  /**
   * Looks for a file through the config's "fs", which the binary cannot see.
   * @param {Question} question
   * @returns {Promise<Builtin | undefined>}
   */
  async #findInOwnFS({ source, importer }) {
    if (importer && !isRelative(source) && !isAbsolute(source)) return undefined;
    const path = resolve(this.#build.cwd, importer ? dirname(importer) : '', source);
    for (const id of [path, `${path}.mjs`, `${path}.js`]) {
      const stat = await this.#build.options.fs.stat(id).catch(() => undefined);
      if (stat?.isFile()) return { id };
    }
    return undefined;
  }

  /**
   * Returns a hook's answer in full, after the "external" option has seen it.
   * @param {any} answer
   * @param {Question} question
   * @param {Hook} [hook]
   * @returns {ResolvedId}
   */
  normalize(answer, { source, importer, options: { attributes, isEntry } }, hook) {
    /** @type {PartialResolvedId} */
    const given = answer === false ? { id: this.#externalID(source, importer), external: true } : typeof answer === 'string' ? { id: answer } : answer;
    if (hook && typeof given.id !== 'string') throw blame('it must return a string, false, null or an object with an "id"', { hook, id: importer });

    let { id, external } = given;
    if (!external && !isEntry && this.#build.options.external(id, importer, true)) {
      external = true;
      if (typeof answer === 'string') id = this.#externalID(id, importer);
    }
    if (external === true && isAbsolute(id)) {
      const makeRelative = this.#build.options.makeAbsoluteExternalsRelative;
      if (makeRelative !== true && !(makeRelative === 'ifRelativeSource' && isRelative(source))) external = 'absolute';
    }
    return this.withDefaults({ ...given, id, external, resolvedBy: given.resolvedBy ?? hook?.plugin.name }, attributes);
  }

  /**
   * Makes a relative specifier absolute, so that one file is one external from whichever folder it is imported.
   * @param {string} source
   * @param {string | undefined} importer
   */
  #externalID(source, importer) {
    if (!this.#build.options.makeAbsoluteExternalsRelative || !isRelative(source)) return source;
    return resolve(importer && isAbsolute(importer) ? dirname(importer) : this.#build.cwd, source);
  }

  /**
   * @param {PartialResolvedId} given
   * @param {Record<string, string>} [attributes] Those of the import.
   * @returns {ResolvedId}
   */
  withDefaults(given, attributes = {}) {
    const { treeshake } = this.#build.options;
    const external = given.external === 'absolute' ? 'absolute' : Boolean(given.external);
    return {
      id: given.id,
      external,
      attributes: given.attributes ?? attributes,
      meta: given.meta ?? {},
      moduleSideEffects: given.moduleSideEffects ?? (!treeshake || treeshake.moduleSideEffects(given.id, Boolean(external))),
      resolvedBy: given.resolvedBy ?? builtinName,
      syntheticNamedExports: given.syntheticNamedExports ?? false,
    };
  }
}

/**
 * @param {Skip[]} skips
 * @param {Plugin} plugin
 * @param {string} source
 * @param {string | undefined} importer
 */
const isSkipped = (skips, plugin, source, importer) => skips.some(skip => skip.plugin === plugin && skip.source === source && skip.importer === importer);
