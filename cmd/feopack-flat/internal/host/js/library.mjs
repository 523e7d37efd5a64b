// A config with "library" and plugins: the binary plans it as several configs, which are built as one.
import { fromProblems, toError } from './logs.mjs';
import { forBinary, isBeyondGo, toJSON } from './options.mjs';
import { Task } from './task.mjs';
import { toArray } from './util.mjs';

/** @import { RollupOptions } from 'feopack-flat' */
/** @import { Build, Environment } from './build.mjs' */
/** @import { Output } from './output.mjs' */

/**
 * @param {RollupOptions & { library?: boolean }} config
 * @param {Environment} environment
 */
export const taskFor = (config, environment) => new (config.library ? LibraryTask : Task)(config, environment);

class LibraryTask extends Task {
  #environment;
  /** @type {Task[]} */
  #parts = [];
  /** @type {{ inputs: string[] | null, folders: string[] | null }} What the plan depends on. */
  #plan = { inputs: [], folders: [] };

  /**
   * @param {RollupOptions} config
   * @param {Environment} environment
   */
  constructor(config, environment) {
    super(config, environment);
    // A package is bundled unless package.json lists it, whichever plugins there are.
    this.#environment = { ...environment, rollupDefaults: false, owner: this };
  }

  /** Plans anew each time, since package.json may have changed. */
  async parts() {
    this.isStale = false;
    const { result, problems } = await this.#environment.connection.request('planLibrary', this.#params());
    this.#plan = result ?? this.#plan;
    if (problems.length > 0) throw toError(fromProblems(problems, this.#environment.cwd, () => undefined), this.#environment.cwd);
    this.#parts = result.configs.map((/** @type {any} */ planned) => new Task(this.#partOf(planned), this.#environment));
    return this.#parts;
  }

  /**
   * @param {Build} build
   * @param {Output[]} outputs
   */
  async finish(build, outputs) {
    await build.request('finishLibrary', { ...this.#params(), results: outputs.map(({ handle }) => handle) });
  }

  /** @param {boolean} hasFailed */
  noteInputs(hasFailed) {
    for (const part of this.#parts) part.noteInputs(hasFailed);
    this.files = new Set([...(hasFailed ? this.files : []), ...(this.#plan.inputs ?? []), ...this.#parts.flatMap(part => [...part.files])]);
    this.folders = [...(this.#plan.folders ?? []), ...this.#parts.flatMap(part => part.folders)];
  }

  /**
   * The parts have the same plugins, which are told once.
   * @param {string} hook
   * @param {unknown[]} args
   */
  async tellPlugins(hook, args) {
    await this.#parts[0]?.tellPlugins(hook, args);
  }

  /** Returns the options that are data. The binary needs no others to plan, or for declarations. */
  #params() {
    const { external, output } = this.config;
    const options = forBinary(this.config, ['cache', 'external', 'failAfterWarnings', 'fs', 'output', 'plugins', 'treeshake', 'watch']);
    options.external = toJSON(toArray(external).filter(item => typeof item !== 'function' && !isBeyondGo(item)));
    options.output = toArray(output).map(each => forBinary(each, ['plugins']));
    return { cwd: this.#environment.cwd, options };
  }

  /**
   * @param {any} planned
   * @returns {RollupOptions}
   */
  #partOf({ ownExports, ...planned }) {
    const { external } = this.config;
    const [output] = toArray(this.config.output);
    const names = /** @type {string[]} */ (planned.external ?? []);
    const patterns = ownExports ? [new RegExp(ownExports)] : [];
    /** @param {string} id */
    const isListed = id => names.some(name => id === name || id.startsWith(`${name}/`)) || patterns.some(pattern => pattern.test(id));
    return {
      ...this.config,
      ...planned,
      report: undefined,
      external: typeof external === 'function' ? (id, ...rest) => isListed(id) || external(id, ...rest) : [...toArray(external), ...names, ...patterns],
      output: planned.output.map((/** @type {object} */ own) => ({ ...output, report: undefined, ...own })),
    };
  }
}
