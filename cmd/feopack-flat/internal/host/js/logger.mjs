// The way of a log: through the plugins' onLog hooks, then the config's onLog or onwarn, to the printer.
import { sortHooks } from './hooks.mjs';
import { addPrefix, toError, toLog } from './logs.mjs';

/** @import { InputOptions, LogHandler, LogLevel, MinimalPluginContext, Plugin, PluginContextMeta, RollupLog } from 'feopack-flat' */
/** @import { LogInput } from './logs.mjs' */

const priorities = { debug: 0, info: 1, warn: 2, silent: 3 };

/**
 * @param {LogLevel} level
 * @param {InputOptions} options
 */
const isWanted = (level, { logLevel = 'info' }) => priorities[level] >= (priorities[logLevel] ?? priorities.info);

/**
 * Returns the part of the way that a config decides: its onLog, its onwarn and the printer.
 * @param {InputOptions} options
 * @param {LogHandler} print
 * @param {string} cwd
 * @returns {LogHandler}
 */
export function configHandler(options, print, cwd) {
  const { onLog, onwarn } = options;
  /** @type {LogHandler} */
  const byDefault = (level, log) => (level === 'warn' && onwarn ? onwarn(log, passed => print(level, toLog(passed))) : print(level, log));
  if (!onLog) return byDefault;
  return (level, log) =>
    onLog(level, log, (passedLevel, passed) => {
      if (passedLevel === 'error') throw toError(toLog(passed), cwd);
      if (isWanted(passedLevel, options)) byDefault(passedLevel, toLog(passed));
    });
}

export class Logger {
  #hooks;
  #options;
  #handle;
  #cwd;
  #meta;

  /**
   * @param {Plugin[]} plugins
   * @param {InputOptions} options
   * @param {{ print: LogHandler, cwd: string, meta: PluginContextMeta }} environment
   */
  constructor(plugins, options, { print, cwd, meta }) {
    this.#hooks = sortHooks(plugins, 'onLog');
    this.#options = options;
    this.#handle = configHandler(options, print, cwd);
    this.#cwd = cwd;
    this.#meta = meta;
  }

  /**
   * Reports whether logs of a level are wanted. Those that are not need not be made.
   * @param {LogLevel} level
   */
  wants(level) {
    return isWanted(level, this.#options);
  }

  /**
   * @param {LogLevel} level
   * @param {RollupLog} log
   * @param {Plugin[]} [raisers] The plugins whose onLog made this log, and so must not see it.
   */
  log(level, log, raisers = []) {
    if (!this.wants(level)) return;
    addPrefix(log, this.#cwd);
    for (const { plugin, handler } of this.#hooks) {
      if (!raisers.includes(plugin) && handler.call(this.#contextOf([...raisers, plugin]), level, log) === false) return;
    }
    Object.defineProperty(log, 'toString', { value: () => log.message, configurable: true, writable: true });
    this.#handle(level, log);
  }

  /**
   * @param {Plugin[]} raisers
   * @returns {MinimalPluginContext}
   */
  #contextOf(raisers) {
    /** @param {LogLevel} level */
    const raise = level => (/** @type {LogInput} */ log) => void (this.wants(level) && this.log(level, toLog(log), raisers));
    return {
      debug: raise('debug'),
      info: raise('info'),
      warn: raise('warn'),
      error: error => {
        throw toError(error, this.#cwd);
      },
      meta: this.#meta,
    };
  }
}

/**
 * Returns the test for --filterLogs. A log passes if it fits one of the filters:
 *
 *     code:EVAL    !code:CIRCULAR_DEPENDENCY    plugin:babel&message:*deprecated*    loc.line:1
 * @param {string[]} filters
 * @returns {(log: RollupLog) => boolean}
 */
export function logFilter(filters) {
  const alternatives = filters.map(filter => filter.split('&').map(logCondition));
  return log => alternatives.length === 0 || alternatives.some(conditions => conditions.every(fits => fits(log)));
}

/** @param {string} condition */
function logCondition(condition) {
  const [, not, path, wanted = ''] = /** @type {RegExpExecArray} */ (/^(!?)([^:]*):?(.*)$/s.exec(condition));
  const pattern = new RegExp(`^${wanted.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`, 's');
  return (/** @type {RollupLog} */ log) => {
    const value = path.split('.').reduce((/** @type {any} */ object, key) => object?.[key], log);
    return (value !== undefined && pattern.test(typeof value === 'object' ? JSON.stringify(value) : String(value))) !== Boolean(not);
  };
}
