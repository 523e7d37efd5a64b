// Rollup's watch(). The binary watches the disk.
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { newHandle } from './build.mjs';
import { generateAll, toBundle, write } from './bundle.mjs';
import { failure, toError } from './logs.mjs';
import { inputsOf, invalidate, Task } from './task.mjs';
import { toArray } from './util.mjs';

/** @import { RollupBuild, RollupOptions, RollupWatcherEvent } from 'feopack-flat' */
/** @import { Environment } from './build.mjs' */

/** An emitter of events that waits for its listeners. */
class Emitter {
  /** @type {{ event: string, listener: Function, isForOneRun: boolean }[]} */
  #listeners = [];

  /**
   * @param {string} event
   * @param {unknown[]} args
   */
  async emit(event, ...args) {
    const calls = this.#listeners.filter(each => each.event === event).map(async ({ listener }) => listener(...args));
    await Promise.allSettled(calls);
    return Promise.all(calls);
  }

  /** @type {(event: string, listener: Function) => this} */
  on = (event, listener) => this.#keep([...this.#listeners, { event, listener, isForOneRun: false }]);
  /** @type {(event: string, listener: Function) => this} */
  onCurrentRun = (event, listener) => this.#keep([...this.#listeners, { event, listener, isForOneRun: true }]);
  /** @type {(event: string, listener: Function) => this} */
  off = (event, listener) => this.#keep(this.#listeners.filter(each => each.event !== event || (each.listener !== listener && Reflect.get(each.listener, 'once') !== listener)));
  /** @type {(event: string, listener: Function) => this} */
  once = (event, listener) => this.on(event, Object.assign((/** @type {unknown[]} */ ...args) => (this.off(event, listener), listener(...args)), { once: listener }));
  removeAllListeners = () => this.#keep([]);
  removeListenersForCurrentRun = () => this.#keep(this.#listeners.filter(each => !each.isForOneRun));

  /** @param {{ event: string, listener: Function, isForOneRun: boolean }[]} listeners */
  #keep(listeners) {
    this.#listeners = listeners;
    return this;
  }
}

export class Watcher extends Emitter {
  #handle = newHandle();
  /** @type {Environment | undefined} */
  #environment;
  /** @type {Task[]} */
  #tasks = [];
  #isClosed = false;

  /**
   * @param {RollupOptions | RollupOptions[]} configs
   * @param {Promise<Environment>} environment
   */
  constructor(configs, environment) {
    super();
    const watched = toArray(configs).filter(config => config.watch !== false);
    if (watched.length === 0) throw failure('INVALID_OPTION', 'there is nothing to watch: every config has watch: false');
    environment.then(ready => this.#loop(watched, ready)).catch(error => this.#announce({ code: 'ERROR', error: toError(error), result: null }));
  }

  close = async () => {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#environment?.connection.notify('unwatch', { watcher: this.#handle });
    await Promise.all([this.emit('close'), ...this.#tasks.map(task => task.tellPlugins('closeWatcher', []))]);
    this.removeAllListeners();
  };

  /**
   * @param {RollupOptions[]} configs
   * @param {Environment} environment
   */
  async #loop(configs, environment) {
    this.#environment = environment;
    this.#tasks = configs.map(config => new Task(config, environment));
    await setImmediate(); // The caller may have yet to add its listeners.
    while (!this.#isClosed) {
      const started = Date.now();
      await this.#announce({ code: 'START' });
      for (const task of this.#tasks) if (task.isStale && !this.#isClosed) await this.#run(task, started);
      await this.#announce({ code: 'END' });
      await this.#waitForChange();
    }
  }

  /** Waits until the tasks know of a change. A failing hook is an event, after which the wait goes on. */
  async #waitForChange() {
    for (;;) {
      const change = await this.#request('wait', {});
      if (this.#isClosed) return;
      try {
        await invalidate(this.#tasks, change, (path, details) => this.emit('change', path, details));
        await this.emit('restart');
        return void this.removeListenersForCurrentRun();
      } catch (/** @type {any} */ error) {
        await this.#announce({ code: 'ERROR', error: toError(error), result: null });
        await this.#announce({ code: 'END' });
      }
    }
  }

  /**
   * @param {Task} task
   * @param {number} started
   */
  async #run(task, started) {
    const { config } = task;
    const { cwd } = /** @type {Environment} */ (this.#environment);
    const places = toArray(config.output).map(({ file, dir }) => resolve(cwd, file || dir || ''));
    await this.#announce({ code: 'BUNDLE_START', input: config.input, output: places });
    const start = performance.now();
    /** @type {RollupBuild | null} */
    let result = null;
    /** @type {RollupWatcherEvent} */
    let event;
    /** @type {string[]} */
    let outputs = [];
    try {
      const build = await task.build();
      result = toBundle(build, performance.now() - start);
      if (!task.options.skipWrite && !this.#isClosed) {
        const generated = await generateAll(build, config, () => ({ isWrite: true, maySplit: true }));
        await write(build, generated);
        outputs = generated.flatMap(output => output.list().map(({ fileName }) => resolve(output.dir, fileName)));
      }
      event = { code: 'BUNDLE_END', duration: Math.round(performance.now() - start), input: config.input, output: places, result };
    } catch (/** @type {any} */ error) {
      event = { code: 'ERROR', error: toError(error), result };
    }
    const hasFailed = event.code === 'ERROR';
    task.noteInputs(hasFailed);
    // First, so that a listener may edit a file and count on a rebuild.
    await this.#request('watch', { ...inputsOf(this.#tasks), outputs, hasFailed, started, cwd });
    await this.#announce(event);
  }

  /** @param {RollupWatcherEvent} event */
  async #announce(event) {
    if (!this.#isClosed) await this.emit('event', event);
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  async #request(method, params) {
    if (this.#isClosed || !this.#environment) return undefined;
    const { result, problems } = await this.#environment.connection.request(method, { watcher: this.#handle, ...params });
    if (problems.length > 0 && !this.#isClosed) throw failure('WATCH_ERROR', [problems[0].text, ...(problems[0].notes ?? [])].join('\n'));
    return result;
  }
}
