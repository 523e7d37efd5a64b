// The part of the npm package that runs plugins. The package gets this script
// from its binary, and starts that as a server for all builds of the process.
import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { rollup as rollupWith } from './bundle.mjs';
import { Connection } from './connection.mjs';
import { taskFor } from './library.mjs';
import { toMessages } from './logs.mjs';
import { buildTogether } from './together.mjs';
import { toArray } from './util.mjs';
import { Watcher } from './watch.mjs';

/** @import { Socket } from 'node:net' */
/** @import { LogHandler, Message, OutputFile, RollupOptions } from 'feopack-flat' */
/** @import { Environment } from './build.mjs' */
/** @typedef {{ binary: string, folder: string }} Installation The binary's path, and the package's folder. */

/** @type {Connection | undefined} */
let shared;

/**
 * Returns the connection to the server, and starts that if it is not running. It ends when its input does.
 * @param {string} binary
 * @returns {Promise<Connection>}
 */
async function connect(binary) {
  if (shared) return shared;
  const child = spawn(binary, ['--serve-plugins'], { stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
  if (child.pid === undefined) return new Promise((_, reject) => child.on('error', reject));
  const [input, output] = /** @type {Socket[]} */ (/** @type {unknown} */ ([child.stdout, child.stdin]));
  const connection = new Connection(input, output, [child, input, output]);
  output.on('error', () => {}); // 'close' tells why.
  child.on('close', (code, signal) => {
    shared = undefined;
    connection.fail(new Error(`feopack-flat ended unexpectedly, with ${signal ?? `exit code ${code}`}`));
  });
  return (shared = connection);
}

/** @type {LogHandler} */
const printToConsole = (level, log) => console[level](log.message);

/**
 * @param {Installation} installation
 * @param {Partial<Environment>} [settings]
 * @returns {Promise<Environment>}
 */
async function environmentOf({ binary, folder }, settings) {
  const defaults = { cwd: process.cwd(), acornFolders: [folder], print: printToConsole, rollupDefaults: true, watchMode: false, written: new Map() };
  return { ...defaults, connection: await connect(binary), ...settings };
}

/**
 * @param {Installation} installation
 * @param {RollupOptions} config
 */
export const rollup = async (installation, config) => rollupWith(config, await environmentOf(installation));

/**
 * @param {Installation} installation
 * @param {RollupOptions | RollupOptions[]} configs
 */
export const watch = (installation, configs) => new Watcher(configs, environmentOf(installation, { watchMode: true }));

/**
 * Does for configs with plugins what the binary does alone for `build()`.
 * @param {Installation} installation
 * @param {RollupOptions[]} configs
 * @param {{ cwd?: string, write: boolean, report: boolean, signal?: AbortSignal }} call
 */
export async function build(installation, configs, { cwd = '.', write, report, signal }) {
  /** @type {{ outputs: OutputFile[], warnings: Message[], reports: unknown[], errors?: Message[], cause?: unknown }} */
  const answer = { outputs: [], warnings: [], reports: [] };
  cwd = resolve(cwd);
  /** @type {LogHandler} */
  const print = (level, log) => void (level === 'warn' && answer.warnings.push(...toMessages(log, 'warning', cwd)));
  const environment = await environmentOf(installation, { cwd, print, rollupDefaults: false });
  const tasks = configs.map(config => taskFor(report ? withReports(config) : config, environment));
  try {
    await buildTogether(tasks, () => ({ isWrite: write }), async outputs => {
      signal?.throwIfAborted();
      if (answer.warnings.length > 0 && configs.some(config => config.failAfterWarnings)) throw new Error('the build has warnings, and is set to fail on them');
      const { result, texts } = await environment.connection.request('read', { results: outputs.map(({ handle }) => handle), omit: unnamedReport });
      answer.reports = outputs.map(() => null);
      /** @type {Omit<OutputFile, 'text'>[]} */ (result).forEach((file, i) => {
        if (file.kind === 'report' && /\.json$/i.test(file.path ?? '')) answer.reports[file.output] = JSON.parse(texts[i].toString());
        if (!file.path?.endsWith(unnamedReport)) answer.outputs.push({ ...file, text: texts[i].toString(), ...(file.kind === 'asset' && { bytes: new Uint8Array(texts[i]) }) });
      });
      return write;
    });
  } catch (cause) {
    signal?.throwIfAborted();
    Object.assign(answer, { errors: toMessages(cause, 'error', cwd), cause });
  }
  return answer;
}

/** The name of a report that is wanted in the result alone. */
const unnamedReport = '.feopack-report.json';

/**
 * @param {RollupOptions} config
 * @returns {RollupOptions}
 */
function withReports(config) {
  const [first = {}, ...rest] = toArray(config.output);
  return { ...config, output: [{ report: config.report, ...first }, ...rest].map(output => ({ ...output, report: output.report ?? unnamedReport })) };
}
