/**
 * Returns the prototype of a class or an object, also in an engine that cannot change one.
 * @param {any} home
 */
function __parentOf(home) {
  return typeof Object.setPrototypeOf !== "function" && home["__proto__"] || Object.getPrototypeOf(home);
}
