import Module from 'node:module';
import { isAbsolute, relative, sep } from 'node:path';

/**
 * Returns an option that may be one item or an array as an array, without what `production && item` leaves.
 * @template T
 * @param {T | readonly T[] | false | null | undefined} value
 * @returns {NonNullable<T>[]}
 */
export const toArray = value => /** @type {NonNullable<T>[]} */ ([value].flat().filter(Boolean));

/**
 * @param {any} value
 * @returns {value is PromiseLike<any>}
 */
export const isThenable = value => typeof value?.then === 'function';

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isObject = value => typeof value === 'object' && value !== null && !Array.isArray(value);

/** @param {string} specifier */
export const isRelative = specifier => /^\.\.?(?:[/\\]|$)/.test(specifier);

/** @param {string} path */
export const withSlashes = path => path.replaceAll(sep, '/');

/**
 * Returns a module's ID as messages show it.
 * @param {string} id
 * @param {string} cwd
 * @returns {string}
 */
export function shown(id, cwd) {
  if (id.startsWith('\0')) return `\\0${shown(id.slice(1), cwd)}`;
  return isAbsolute(id) ? withSlashes(relative(cwd, id)) : id;
}

/**
 * Imports as a file would. import() looks for packages from the module that calls it, so that one must seem to be there.
 * @param {string} file
 * @param {string} specifier
 * @returns {Promise<any>}
 */
export function importFrom(file, specifier) {
  const importer = /** @type {any} */ (new Module(''));
  importer._compile('module.exports = specifier => import(specifier);', `${file}.cjs`);
  return importer.exports(specifier);
}

/**
 * Gives an object a property that is computed when it is first read.
 * @template {object} T
 * @param {T} object
 * @param {string} key
 * @param {() => unknown} compute
 */
export function defineLazy(object, key, compute) {
  /** @type {{ value: unknown } | undefined} */
  let computed;
  return Object.defineProperty(object, key, {
    enumerable: true,
    configurable: true,
    get: () => (computed ??= { value: compute() }).value,
    set(value) {
      Object.defineProperty(object, key, { value, enumerable: true, configurable: true, writable: true });
    },
  });
}

/**
 * Reports whether a property from {@link defineLazy} has never been assigned.
 * @param {object} object
 * @param {string} key
 */
export const isStillLazy = (object, key) => Boolean(Object.getOwnPropertyDescriptor(object, key)?.get);
