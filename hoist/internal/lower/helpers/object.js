/**
 * Adds to an object literal. Each further argument is a literal, or an array of a
 * key, a value and, if that is a function to be named, "function", "get" or "set".
 * @param {object} object
 */
function __object(object) {
  for (var i = 1; i < arguments.length; i++) {
    var part = arguments[i];
    if (Array.isArray(part)) {
      var key = part[0], value = part[1], kind = part[2];
      if (kind) __name(value, key, kind === "function" ? "" : kind + " ");
      __define(object, key, kind === "get" ? { get: value } : kind === "set" ? { set: value } : { value: value, writable: true }, true);
      continue;
    }
    if (Object.getPrototypeOf(part) !== Object.prototype) Object.setPrototypeOf(object, Object.getPrototypeOf(part));
    for (var keys = __ownKeys(part), k = 0; k < keys.length; k++) __define(object, keys[k], Object.getOwnPropertyDescriptor(part, keys[k]), true);
  }
  return object;
}
