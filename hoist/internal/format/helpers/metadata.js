/**
 * Returns the decorator that records a design type, if the program has given Reflect one.
 * @param {string} key
 * @param {unknown} value
 */
function __feopack_metadata__(key, value) {
  var reflect = /** @type {any} */ (typeof Reflect === "object" && Reflect);
  return reflect && typeof reflect.metadata === "function" ? reflect.metadata(key, value) : undefined;
}
