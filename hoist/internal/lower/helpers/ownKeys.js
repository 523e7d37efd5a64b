/**
 * Lists an object's own names and symbols.
 * @param {object} object
 * @returns {any[]}
 */
function __ownKeys(object) {
  if (typeof Reflect === "object" && Reflect.ownKeys) return Reflect.ownKeys(object);
  /** @type {any[]} */
  var names = Object.getOwnPropertyNames(object);
  return Object.getOwnPropertySymbols ? names.concat(Object.getOwnPropertySymbols(object)) : names;
}
