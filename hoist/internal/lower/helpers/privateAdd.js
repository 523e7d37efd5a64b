/**
 * Gives an object a private field.
 * @param {object} object
 * @param {WeakMap<object, unknown>} name
 * @param {unknown} [value]
 */
function __privateAdd(object, name, value) {
  if (name.has(object)) throw new TypeError("Cannot initialize a private member twice on the same object");
  name.set(object, value);
}
