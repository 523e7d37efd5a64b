// A config that is built, perhaps again and again.
import { existsSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { prepareBuild } from './build.mjs';
import { idFilter } from './filter.mjs';
import { unlessStuck } from './hooks.mjs';

/** @import { ChangeEvent, RollupCache, RollupOptions, WatcherOptions } from 'feopack-flat' */
/** @import { Build, Environment } from './build.mjs' */
/** @import { Transformed } from './transform.mjs' */

export class Task {
  isStale = true;
  /** @type {Set<string>} */
  files = new Set();
  /** @type {string[]} Those in which any change matters. */
  folders = [];

  /** @type {Environment} */
  #environment;
  /** @type {Build | undefined} The latest, even if it failed. */
  #build;
  /** @type {RollupCache | undefined} */
  #cache;
  /** @type {Set<string>} The watched files that do not exist. */
  #missing = new Set();
  #started = 0;

  /**
   * @param {RollupOptions} config
   * @param {Environment} environment
   */
  constructor(config, environment) {
    this.config = config;
    /** @type {WatcherOptions} */
    this.options = config.watch || {};
    this.#environment = { owner: this, ...environment };
  }

  /**
   * Returns the tasks to build in this one's place.
   * @returns {Promise<Task[]>}
   */
  async parts() {
    return [this];
  }

  /**
   * Sees the outputs of those, and one of their builds, before anything is written.
   * @type {(build: Build, outputs: import('./output.mjs').Output[]) => Promise<void>}
   */
  async finish() {}

  /** Runs the build phase. It reuses the transforms of the last run. */
  async build() {
    this.isStale = false;
    this.#started = Date.now();
    const { config } = this;
    const cache = config.cache !== false && this.#environment.watchMode && (this.#cache ?? config.cache ?? true);
    this.#build = await unlessStuck(prepareBuild({ ...config, cache }, this.#environment));
    await this.#build.run();
    this.#cache = this.#build.cache();
    return this.#build;
  }

  /**
   * Notes what the last run depended on, once its outputs are done too.
   * @param {boolean} hasFailed A failed run may have stopped before it met all files, so the earlier ones stay.
   */
  noteInputs(hasFailed) {
    const build = this.#build;
    if (!build) return;
    const { include, exclude } = this.options;
    const isWatched = /** @type {(id: string) => boolean} */ (idFilter({ include, exclude }, build.cwd));
    const files = [...(hasFailed ? this.files : []), ...build.watchFiles, ...build.otherInputs].filter(file => !file.includes('\0') && isWatched(file));
    this.files = new Set(files);
    this.folders = [];
    for (const file of this.files) {
      if (build.graph.modules.has(file) && !hasFailed) continue;
      const stat = statSync(file, { throwIfNoEntry: false });
      if (!stat) this.#missing.add(file);
      else if (stat.isDirectory() && build.watchFiles.has(file)) this.folders.push(file);
    }
  }

  /**
   * Returns how a path has changed, if the task depends on it. The task is then stale.
   * @param {string} path
   * @returns {ChangeEvent | undefined}
   */
  invalidate(path) {
    const isKnown = this.files.has(path);
    if (!isKnown && !this.folders.some(folder => path.startsWith(folder + sep))) return undefined;
    this.isStale = true;
    for (const module of /** @type {Transformed[]} */ (this.#cache?.modules ?? [])) {
      if (module.dependencies.some(file => file === path || path.startsWith(file + sep))) module.isReusable = false;
    }
    this.options.onInvalidate?.(path);
    if (!existsSync(path)) return this.#missing.add(path), 'delete';
    return this.#missing.delete(path) || (!isKnown && statSync(path).birthtimeMs >= this.#started) ? 'create' : 'update';
  }

  /**
   * Calls watchChange or closeWatcher.
   * @param {string} hook
   * @param {unknown[]} args
   */
  async tellPlugins(hook, args) {
    if (this.#build) await unlessStuck(this.#build.driver.parallel(hook, args));
  }

  /** Forgets all earlier work, since anything may have changed. */
  reset() {
    this.#cache = undefined;
    this.isStale = true;
  }
}

/**
 * Tells the tasks, and their plugins, what has changed on the disk.
 * @param {Task[]} tasks
 * @param {{ paths: string[], isIncomplete: boolean }} change
 * @param {(path: string, change: { event: ChangeEvent }) => unknown} [announce]
 */
export async function invalidate(tasks, { paths, isIncomplete }, announce) {
  if (isIncomplete) tasks.forEach(task => task.reset());
  const changes = paths.flatMap(path => {
    const event = tasks.map(task => task.invalidate(path)).find(Boolean);
    return event ? [{ path, event }] : [];
  });
  // What else wakes the watcher, such as a new file, can change where an import leads.
  if (changes.length === 0) tasks.forEach(task => (task.isStale = true));
  for (const { path, event } of changes) {
    await Promise.all([announce?.(path, { event }), ...tasks.map(task => task.tellPlugins('watchChange', [path, { event }]))]);
  }
}

/**
 * Returns what the binary is to watch for the tasks.
 * @param {Task[]} tasks
 */
export const inputsOf = tasks => ({
  inputs: tasks.flatMap(task => [...task.files]),
  folders: tasks.flatMap(task => task.folders),
  delay: Math.max(0, ...tasks.map(task => task.options.buildDelay ?? 0)),
});
