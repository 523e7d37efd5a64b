/**
 * Does `#name in object`.
 * @param {object} object
 * @param {WeakMap<object, unknown>} name
 */
function __privateIn(object, name) {
  if (Object(object) !== object) throw new TypeError("Cannot use 'in' to search for a private member in a primitive");
  return name.has(object);
}
