// The way of a log: through the plugins' onLog hooks, then the config's onLog or onwarn, to the printer.
import { sortHooks } from './hooks.mjs';
import { addPrefix, toError, toLog } from './logs.mjs';

/** @import { InputOptions, LogHandler, LogLevel, MinimalPluginContext, Plugin, PluginContextMeta, RollupLog } from 'feopack-flat' */
/** @import { LogInput } from './logs.mjs' */

const priorities = { debug: 0, info: 1, warn: 2, silent: 3 };

export class Logger {
  #hooks;
  #options;
  #print;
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
    this.#print = print;
    this.#cwd = cwd;
    this.#meta = meta;
  }

  /**
   * Reports whether logs of a level are wanted. Those that are not need not be made.
   * @param {LogLevel} level
   */
  wants(level) {
    return priorities[level] >= (priorities[this.#options.logLevel ?? 'info'] ?? priorities.info);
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
    const { onLog } = this.#options;
    if (onLog) onLog(level, log, (passedLevel, passed) => this.#handle(passedLevel, toLog(passed)));
    else this.#handle(level, log);
  }

  /**
   * @param {LogLevel | 'error'} level
   * @param {RollupLog} log
   */
  #handle(level, log) {
    if (level === 'error') throw toError(log, this.#cwd);
    const { onwarn } = this.#options;
    if (level === 'warn' && onwarn) onwarn(log, passed => this.#print(level, toLog(passed)));
    else if (this.wants(level)) this.#print(level, log);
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
