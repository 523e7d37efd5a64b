// The `this` of hooks.
import { resolve } from 'node:path';
import { attribute, locate, toError, toLog } from './logs.mjs';

/** @import { LogLevel, Plugin, PluginCache, PluginContext, RollupLog } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { FileEmitter } from './files.mjs' */
/** @import { Logger } from './logger.mjs' */
/** @import { LogInput, Position } from './logs.mjs' */

/**
 * Returns the methods by which a plugin logs and fails.
 * @param {Logger} logger
 * @param {Plugin} plugin
 * @param {string} cwd
 * @param {{ id: string, code: string }} [transformed] The module, in a transform hook. A position points into its code.
 */
export function loggingContext(logger, plugin, cwd, transformed) {
  /**
   * @param {LogInput} input
   * @param {string} code
   * @param {Position} [position]
   * @returns {RollupLog}
   */
  function prepare(input, code, position) {
    const given = toLog(input);
    const log = given instanceof Error ? given : { ...given }; // A plugin may log one object twice.
    if (transformed) {
      if (position !== undefined && position !== null) locate(log, position, transformed.code, transformed.id);
      Object.assign(log, { id: transformed.id, hook: 'transform' });
    }
    return attribute(log, code, plugin.name);
  }

  /** @type {(level: LogLevel, code: string) => (log: LogInput, position?: Position) => void} */
  const logAt = (level, code) => (log, position) => void (logger.wants(level) && logger.log(level, prepare(log, code, position)));
  return {
    debug: logAt('debug', 'PLUGIN_LOG'),
    info: logAt('info', 'PLUGIN_LOG'),
    warn: logAt('warn', 'PLUGIN_WARNING'),
    /** @type {(error: LogInput, position?: Position) => never} */
    error(error, position) {
      throw toError(prepare(error, 'PLUGIN_ERROR', position), cwd);
    },
  };
}

/**
 * @param {Build} build
 * @param {FileEmitter} files That of the build, or of the output whose hooks are called.
 * @param {Plugin} plugin
 * @returns {PluginContext}
 */
export function pluginContext(build, files, plugin) {
  const { graph } = build;
  return {
    ...loggingContext(build.logger, plugin, build.cwd),
    meta: build.meta,
    fs: build.options.fs,
    cache: pluginCache(build.pluginCaches, plugin.cacheKey ?? plugin.name),
    parse: build.parser.parse,
    resolve: build.resolver.resolveFor(plugin, []),
    load: options => graph.preload(options),
    getModuleIds: () => graph.ids(),
    getModuleInfo: id => graph.find(id)?.info ?? null,
    addWatchFile: file => void build.watchFiles.add(file.includes('\0') ? file : resolve(build.cwd, file)),
    getWatchFiles: () => [...build.watchFiles],
    emitFile: file => files.emit(file),
    setAssetSource: (reference, source) => files.setAssetSource(reference, source),
    getFileName: reference => files.fileNameOf(reference),
  };
}

/**
 * @param {Record<string, Record<string, any>>} caches
 * @param {string} key
 * @returns {PluginCache}
 */
function pluginCache(caches, key) {
  const values = () => (caches[key] ??= Object.create(null));
  return {
    has: id => id in values(),
    get: id => values()[id],
    set: (id, value) => void (values()[id] = value),
    delete: id => delete values()[id],
  };
}
