/**
 * Reads `object.#name`.
 * @param {object} object
 * @param {WeakMap<object, unknown>} name
 */
function __privateGet(object, name) {
  if (!name.has(object)) throw new TypeError("Cannot read a private member from an object whose class did not declare it");
  return name.get(object);
}
