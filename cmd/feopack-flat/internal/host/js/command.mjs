// The script that the command runs in Node. It evaluates the config and, if that
// has plugins or functions, stays to build it whenever the command asks.
import { createServer, Socket } from 'node:net';
import { dirname, resolve } from 'node:path';
import { evaluateConfig } from './config.mjs';
import { Connection } from './connection.mjs';
import { applyFlags, loadPlugins, stdinPlugin } from './flags.mjs';
import { blameLatest, unlessStuck } from './hooks.mjs';
import { taskFor } from './library.mjs';
import { configHandler, logFilter } from './logger.mjs';
import { toMessages } from './logs.mjs';
import { inputsOf, invalidate } from './task.mjs';
import { buildTogether } from './together.mjs';
import { toArray } from './util.mjs';

/** @import { LogHandler, Message, OutputOptions, RollupOptions } from 'feopack-flat' */
/** @import { Task } from './task.mjs' */
/** @import { Flags } from './flags.mjs' */

/**
 * @typedef {object} Settings
 * @property {RollupOptions | RollupOptions[]} [config] Unless it has been evaluated here.
 * @property {Flags} flags
 * @property {string[]} plugins
 * @property {string[]} filterLogs
 * @property {string} stdin The ending of an entry "-", or "" if that names a file.
 * @property {boolean} rollupDefaults
 * @property {boolean} watchMode
 * @property {boolean} waitForEntries
 * @property {string[]} acornFolders
 */

class Command {
  #connection;
  /** @type {RollupOptions | RollupOptions[]} */
  #config = {};
  #configPath = '.';
  /** @type {Task[]} */
  #tasks = [];
  #inTurn = false;
  #warnings = 0;
  #cwd = process.cwd();

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {import('./config.mjs').Source} source */
  async evaluate(source) {
    const { value, answer } = await evaluateConfig(source);
    [this.#config, this.#configPath] = [value, source.path];
    return answer;
  }

  /** @param {Settings} settings */
  async configure({ config = this.#config, flags, plugins, filterLogs, stdin, rollupDefaults, watchMode, waitForEntries, acornFolders }) {
    const passes = logFilter(filterLogs);
    this.#cwd = process.cwd(); // The config may have changed it.
    this.#inTurn = rollupDefaults;
    const shared = { connection: this.#connection, cwd: this.#cwd, rollupDefaults, watchMode, waitForEntries, written: new Map() };
    for (const [i, given] of toArray(config).entries()) {
      const merged = applyFlags(given, flags, i === 0);
      const readsStdin = stdin && Object.values(typeof merged.input === 'string' ? [merged.input] : (merged.input ?? [])).includes('-');
      merged.plugins = [readsStdin ? stdinPlugin(stdin) : null, merged.plugins, await loadPlugins(plugins)];
      /** @type {LogHandler} */
      const print = (level, log) => void (passes(log) && this.#print(level, log, Boolean(merged.silent)));
      const environment = { ...shared, acornFolders: [...acornFolders, resolve(dirname(this.#configPath))], print };
      // As under Rollup's command, options hooks find one onLog, which does it all.
      const options = { ...merged, onLog: configHandler(merged, print, this.#cwd), onwarn: undefined };
      if (!watchMode || merged.watch !== false) this.#tasks.push(taskFor(options, environment));
    }
    return { isSilent: this.#tasks.every(task => task.config.silent || task.config.logLevel === 'silent') };
  }

  /**
   * @param {Parameters<LogHandler>[0]} level
   * @param {Parameters<LogHandler>[1]} log
   * @param {boolean} isSilent
   */
  #print(level, log, isSilent) {
    if (level === 'warn') this.#warnings++;
    if (!isSilent) this.#connection.notify('print', { messages: toMessages(log, level === 'warn' || log.code === 'BUILD_WARNING' ? 'warning' : level, this.#cwd) });
  }

  /**
   * Builds the configs that a change bears on, or at first all.
   * @param {{ change?: { paths: string[], isIncomplete: boolean }, watchMode: boolean }} order
   */
  async build({ change, watchMode }) {
    const errors = change ? await this.#errorsOf(invalidate(this.#tasks, change)) : [];
    const stale = this.#tasks.filter(task => task.isStale);
    const groups = this.#inTurn ? stale.map(task => [task]) : [this.#tasks];
    for (const group of groups) {
      if (errors.length > 0 && !watchMode) break;
      const failed = await this.#errorsOf(this.#buildGroup(group, !watchMode && group === groups.at(-1)));
      errors.push(...failed);
      if (watchMode) group.forEach(task => task.noteInputs(failed.length > 0));
    }
    return { errors, ...inputsOf(this.#tasks) };
  }

  /**
   * @param {Task[]} tasks
   * @param {boolean} isLast Whether the command has nothing to write after them.
   */
  #buildGroup(tasks, isLast) {
    this.#warnings = 0;
    /** @param {OutputOptions} output */
    const purposeOf = ({ file, dir }) => ({ isWrite: Boolean(file || dir) });
    const approve = async () => {
      if (this.#warnings > 0 && tasks.some(task => task.config.failAfterWarnings)) throw new Error('the build has warnings, and is set to fail on them');
      return true;
    };
    return buildTogether(tasks, purposeOf, approve, () => isLast && this.#connection.notify('complete', {}));
  }

  async closeWatcher() {
    return { errors: await this.#errorsOf(Promise.all(this.#tasks.map(task => task.tellPlugins('closeWatcher', [])))) };
  }

  /**
   * @param {Promise<unknown>} work
   * @returns {Promise<Message[]>}
   */
  #errorsOf(work) {
    return work.then(() => [], error => toMessages(error, 'error', this.#cwd));
  }
}

/**
 * Returns the command's pipe. Windows cannot pass one to a process as a descriptor, so there it has a name.
 * @param {string} address
 * @returns {Promise<Socket>}
 */
async function openPipe(address) {
  if (/^\d+$/.test(address)) return new Socket({ fd: Number(address), readable: true, writable: true });
  return new Promise(accept => {
    const server = createServer(socket => (server.close(), accept(socket))).listen(address);
  });
}

/**
 * Tells the command of an end that no promise carries.
 * @param {Connection} connection
 */
function reportAbruptEnds(connection) {
  let isReported = false;
  /** @param {unknown} cause */
  const report = cause => {
    if (!isReported) connection.notify('abort', { messages: toMessages(blameLatest(cause), 'error', process.cwd()) });
    isReported = true;
  };
  process.on('uncaughtException', error => {
    if (process.listenerCount('uncaughtException') > 1) return; // A plugin sees to it.
    report(error);
    process.exit(1);
  });
  const onExit = (/** @type {number} */ code) => report(`Node.js was made to exit, with code ${code}, before the build was done`);
  process.on('exit', onExit);
  return () => process.off('exit', onExit);
}

async function main() {
  const [address] = process.argv.splice(2);
  const pipe = await openPipe(address);
  const connection = new Connection(pipe, pipe, [pipe]);
  // Ctrl-C reaches both processes. The command ends this one, after closeWatcher.
  process.on('SIGINT', () => {});
  pipe.on('error', () => {}).on('close', () => process.exit(1));
  const expectExit = reportAbruptEnds(connection);

  const command = new Command(connection);
  const { result } = await connection.request('serve', {}, [], {
    evaluate: source => command.evaluate(source),
    configure: settings => unlessStuck(command.configure(settings)).catch(error => ({ errors: toMessages(error, 'error', process.cwd()) })),
    build: order => command.build(order),
    closeWatcher: () => command.closeWatcher(),
  });
  expectExit();
  // Otherwise the process ends when the plugins have finished what they began, as under Rollup.
  if (result.exit) process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

main();
