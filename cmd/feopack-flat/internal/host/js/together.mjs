import { generateAll, write } from './bundle.mjs';
import { toError } from './logs.mjs';

/** @import { OutputOptions } from 'feopack-flat' */
/** @import { Build } from './build.mjs' */
/** @import { Output, Purpose } from './output.mjs' */
/** @import { Task } from './task.mjs' */

/**
 * Builds configs as one: nothing is written unless all succeed.
 * @param {Task[]} tasks
 * @param {(options: OutputOptions) => Purpose} purposeOf
 * @param {(outputs: Output[]) => Promise<boolean>} approve Sees all outputs, and says whether to write them.
 * @param {() => unknown} [onWritten] Is called when only the closeBundle hooks are left.
 */
export async function buildTogether(tasks, purposeOf, approve, onWritten) {
  /** @type {Build[]} */
  const builds = [];
  /** @type {Error | undefined} */
  let error;
  try {
    /** @type {Output[]} */
    const outputs = [];
    for (const task of tasks) {
      const first = outputs.length;
      for (const part of await task.parts()) {
        const build = await part.build();
        builds.push(build);
        if (!(part.options.skipWrite && build.meta.watchMode)) outputs.push(...(await generateAll(build, part.config, purposeOf)));
      }
      if (outputs.length > first) await task.finish(builds[builds.length - 1], outputs.slice(first));
    }
    if (await approve(outputs)) await write(builds[0], outputs);
    onWritten?.();
  } catch (/** @type {any} */ thrown) {
    error = toError(thrown);
  }
  for (const build of builds) await build.close(error);
  if (error) throw error;
}
