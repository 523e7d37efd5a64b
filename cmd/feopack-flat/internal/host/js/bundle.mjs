// From a config to written files: Rollup's bundle object, and the steps that the command and watch mode share with it.
import { dirname, join } from 'node:path';
import { prepareBuild } from './build.mjs';
import { unlessStuck } from './hooks.mjs';
import { failure } from './logs.mjs';
import { prepareOutput } from './output.mjs';
import { defineLazy, toArray } from './util.mjs';

/** @import { OutputOptions, RollupBuild, RollupOptions, RollupOutput } from 'feopack-flat' */
/** @import { Build, Environment } from './build.mjs' */
/** @import { Output, Purpose } from './output.mjs' */

/** Frees the binary's share of a bundle that is never closed. */
const forgotten = new FinalizationRegistry((/** @type {() => void} */ release) => release());

/**
 * @param {RollupOptions} config
 * @param {Environment} environment
 */
export async function rollup(config, environment) {
  const started = performance.now();
  const build = await unlessStuck(prepareBuild(config, environment));
  await build.run();
  return toBundle(build, performance.now() - started);
}

/**
 * @param {Build} build
 * @param {number} duration
 * @returns {RollupBuild}
 */
export function toBundle(build, duration) {
  /** @type {(isWrite: boolean) => (options: OutputOptions) => Promise<RollupOutput>} */
  const emitter = isWrite => async options => {
    const output = await generate(build, options, { isWrite, isRead: true, maySplit: true });
    if (isWrite) await write(build, [output]);
    return /** @type {RollupOutput} */ ({ output: output.list() });
  };
  const bundle = {
    generate: emitter(false),
    write: emitter(true),
    close: () => build.close(),
    [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]: () => build.close(),
    get closed() { return build.isClosed; },
    get watchFiles() { return [...build.watchFiles]; },
    ...(build.options.perf && { getTimings: () => ({ '# BUILD': [duration, 0, process.memoryUsage().heapUsed] }) }),
  };
  forgotten.register(build, build.release);
  return /** @type {RollupBuild} */ (/** @type {unknown} */ (defineLazy(bundle, 'cache', () => build.cache())));
}

/**
 * @param {Build} build
 * @param {OutputOptions} options
 * @param {Purpose} purpose
 */
export async function generate(build, options, purpose) {
  const output = await prepareOutput(build, options, purpose);
  if (purpose.isWrite && purpose.maySplit && !output.options.file && !output.options.dir) throw failure('MISSING_OPTION', 'an output that is written needs a "file" or a "dir"');
  await unlessStuck(output.generate());
  return output;
}

/**
 * Generates a config's outputs side by side, as Rollup does.
 * @param {Build} build
 * @param {RollupOptions} config
 * @param {(options: OutputOptions) => Purpose} purposeOf
 */
export function generateAll(build, config, purposeOf) {
  const outputs = toArray(config.output);
  // A report at the top level is that of the first output.
  const [first = {}, ...rest] = outputs;
  return Promise.all([config.report ? { report: config.report, ...first } : first, ...rest].map(options => generate(build, options, purposeOf(options))));
}

/**
 * Writes the files of all outputs or of none, and then runs their writeBundle hooks.
 * @param {Build} build Any one that they belong to.
 * @param {Output[]} outputs
 */
export async function write(build, outputs) {
  await build.request('write', { results: outputs.map(({ handle }) => handle), discard: build.hasOwnFS });
  if (build.hasOwnFS) await Promise.all(outputs.flatMap(output => output.list().map(file => writeTo(build.options.fs, join(output.dir, file.fileName), file))));
  await unlessStuck(Promise.all(outputs.map(output => output.written())));
}

/**
 * @param {import('feopack-flat').RollupFsModule} fs
 * @param {string} path
 * @param {RollupOutput['output'][number]} file
 */
async function writeTo(fs, path, file) {
  await fs.mkdir(dirname(path), { recursive: true });
  await fs.writeFile(path, file.type === 'asset' ? file.source : file.code);
}
