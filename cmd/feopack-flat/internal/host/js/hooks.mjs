// Runs the hooks of a list of plugins, in the orders that Rollup documents.
import { codeFilter, idFilter } from './filter.mjs';
import { attribute, failure, toError, toLog } from './logs.mjs';
import { isObject, isThenable } from './util.mjs';

/** @import { Plugin, PluginContext } from 'feopack-flat' */
/** @import { Test } from './filter.mjs' */

/**
 * One plugin's implementation of one hook.
 * @typedef {object} Hook
 * @property {string} name
 * @property {Plugin} plugin
 * @property {Function} handler
 * @property {boolean} sequential
 * @property {Test} [acceptsID]
 * @property {Test} [acceptsCode]
 *
 * @typedef {{ hook: Hook, id: string | undefined }} Action A call of a hook, and the module or the file that it is for.
 */

export const addonHooks = /** @type {const} */ (['banner', 'footer', 'intro', 'outro']);

/** @type {Action | undefined} The call that is on the stack. */
let running;
/** @type {Set<Action>} The calls whose promise has not settled, oldest first. */
const unsettled = new Set();

/**
 * Returns the plugins' implementations of a hook: those marked 'pre', the plain ones, those marked 'post'.
 * @param {Plugin[]} plugins
 * @param {string} name
 * @param {string} [cwd]
 * @returns {Hook[]}
 */
export function sortHooks(plugins, name, cwd = process.cwd()) {
  /** @type {Hook[][]} */
  const [pre, plain, post] = [[], [], []];
  for (const plugin of plugins) {
    const given = /** @type {any} */ (plugin)[name];
    if (!given) continue;
    const { handler, order, sequential = false, filter } = isObject(given) ? given : /** @type {any} */ ({ handler: given });
    const isText = typeof handler === 'string' && addonHooks.some(addon => addon === name);
    if (typeof handler !== 'function' && !isText) {
      throw failure('INVALID_PLUGIN_HOOK', 'a hook is a function, or an object with a "handler" function', { plugin: plugin.name, hook: name });
    }
    const hook = { name, plugin, handler: isText ? () => handler : handler, sequential, acceptsID: idFilter(filter?.id, cwd), acceptsCode: codeFilter(filter?.code) };
    (order === 'pre' ? pre : order === 'post' ? post : plain).push(hook);
  }
  return [...pre, ...plain, ...post];
}

/**
 * Calls a hook, and marks what it throws as its own. The result is a promise only if the hook's is.
 * @param {Hook} hook
 * @param {object} context
 * @param {unknown[]} args
 * @param {string} [id]
 * @returns {any}
 */
export function callHook(hook, context, args, id) {
  const outer = running;
  const action = (running = { hook, id });
  let result;
  try {
    result = hook.handler.apply(context, args);
  } catch (thrown) {
    throw blame(thrown, action);
  } finally {
    running = outer;
  }
  if (!isThenable(result)) return result;
  unsettled.add(action);
  return Promise.resolve(result).then(
    value => (unsettled.delete(action), value),
    thrown => {
      unsettled.delete(action);
      throw blame(thrown, action);
    },
  );
}

/**
 * Returns the error for what a call threw. One that passes through further hooks, as from `this.resolve`, stays the first one's.
 * @param {any} thrown
 * @param {Action} action
 */
export function blame(thrown, { hook, id }) {
  let log = toLog(thrown);
  if (log.code === 'PLUGIN_ERROR' && log.plugin && log.hook) return toError(log);
  if (!Object.isExtensible(log) || typeof log.message !== 'string') log = { ...log, message: String(log.message ?? JSON.stringify(log)), cause: thrown };
  attribute(log, 'PLUGIN_ERROR', hook.plugin.name).hook = hook.name;
  if (id !== undefined) log.id ??= id;
  return toError(log);
}

/**
 * Returns an error that no promise carries, such as an exit, as that of the hook that most likely caused it.
 * That is the last one to begin, since earlier ones may only be waiting for it.
 * @param {unknown} thrown
 */
export function blameLatest(thrown) {
  const action = running ?? [...unsettled].pop();
  return action ? blame(thrown, action) : toError(toLog(/** @type {any} */ (thrown)));
}

/** @type {Set<(error: Error) => void>} */
const watchdogs = new Set();

function reportHang() {
  const error = blameLatest({ message: 'a promise never settled, and there is nothing left to wait for' });
  unsettled.clear();
  // From a timer, so that the process lives on for those who handle the error.
  setImmediate(() => watchdogs.forEach(reject => reject(error)));
}

/**
 * Returns a promise like `work`, which rejects if Node runs out of things to do before that settles.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function unlessStuck(work) {
  const { promise, resolve, reject } = withResolvers();
  if (watchdogs.size === 0) process.on('beforeExit', reportHang);
  watchdogs.add(reject);
  work.then(resolve, reject);
  return promise.finally(() => {
    watchdogs.delete(reject);
    if (watchdogs.size === 0) process.off('beforeExit', reportHang);
  });
}

/** @returns {{ promise: Promise<any>, resolve(value?: unknown): void, reject(error: unknown): void }} */
export function withResolvers() {
  /** @type {any} */
  const settlers = {};
  settlers.promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return settlers;
}

/** The plugins of a build, or of one of its outputs. */
export class PluginDriver {
  #plugins;
  #cwd;
  #makeContext;
  /** @type {Map<string, Hook[]>} */
  #hooks = new Map();
  /** @type {Map<Plugin, PluginContext>} */
  #contexts = new Map();

  /**
   * @param {Plugin[]} plugins
   * @param {string} cwd
   * @param {(plugin: Plugin) => PluginContext} makeContext
   */
  constructor(plugins, cwd, makeContext) {
    this.#plugins = plugins;
    this.#cwd = cwd;
    this.#makeContext = makeContext;
  }

  /** @param {string} name */
  hooks(name) {
    let hooks = this.#hooks.get(name);
    if (!hooks) this.#hooks.set(name, (hooks = sortHooks(this.#plugins, name, this.#cwd)));
    return hooks;
  }

  /** @param {string[]} names */
  has(...names) {
    return names.some(name => this.hooks(name).length > 0);
  }

  /** @param {Plugin} plugin */
  contextOf(plugin) {
    let context = this.#contexts.get(plugin);
    if (!context) this.#contexts.set(plugin, (context = this.#makeContext(plugin)));
    return context;
  }

  /**
   * @param {Hook} hook
   * @param {unknown[]} args
   * @param {string} [id]
   */
  call(hook, args, id) {
    return callHook(hook, this.contextOf(hook.plugin), args, id);
  }

  /**
   * Calls a hook of each plugin until one gives an answer.
   * @param {string} name
   * @param {unknown[]} args
   * @param {string} id The module, which filters test.
   * @returns {Promise<{ answer: any, hook: Hook } | undefined>}
   */
  async first(name, args, id) {
    for (const hook of this.hooks(name)) {
      if (hook.acceptsID?.(id) === false) continue;
      const answer = await this.call(hook, args, id);
      if (answer !== null && answer !== undefined) return { answer, hook };
    }
    return undefined;
  }

  /**
   * Like `first`, for a hook that may not return a promise.
   * @param {string} name
   * @param {unknown[]} args
   * @param {string} id
   */
  firstAtOnce(name, args, id) {
    for (const hook of this.hooks(name)) {
      const answer = this.call(hook, args, id);
      if (answer) return answer;
    }
    return undefined;
  }

  /**
   * Calls a hook of all plugins without waiting in between, except before and after one that is `sequential`.
   * @param {string} name
   * @param {unknown[]} args
   * @param {string} [id]
   */
  async parallel(name, args, id) {
    /** @type {Promise<unknown>[]} */
    const calls = [];
    for (const hook of this.hooks(name)) {
      if (hook.sequential) await Promise.all(calls.splice(0));
      calls.push((async () => this.call(hook, args, id))());
      if (hook.sequential) await calls.pop();
    }
    await Promise.all(calls);
  }
}

/**
 * Returns the plugins in an option, which may nest and hold promises and falsy values. Each gets a name.
 * @param {unknown} option
 * @returns {Promise<Plugin[]>}
 */
export async function listPlugins(option) {
  /** @type {any[]} */
  let list = [option];
  while (list.some(item => Array.isArray(item) || isThenable(item))) list = (await Promise.all(list)).flat(Infinity);
  const plugins = list.filter(Boolean);
  plugins.forEach((plugin, i) => {
    if (typeof plugin !== 'object' && typeof plugin !== 'function') throw failure('INVALID_OPTION', `a plugin is an object, not ${JSON.stringify(plugin)}`);
    if (!plugin.name) Reflect.set(plugin, 'name', `at position ${i + 1}`);
  });
  return plugins;
}
