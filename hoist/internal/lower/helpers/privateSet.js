/**
 * Does `object.#name = value`.
 * @param {object} object
 * @param {WeakMap<object, unknown>} name
 * @param {unknown} value
 */
function __privateSet(object, name, value) {
  if (!name.has(object)) throw new TypeError("Cannot write a private member to an object whose class did not declare it");
  name.set(object, value);
  return value;
}
