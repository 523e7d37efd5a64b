/**
 * Returns the namespace of an external that a script has loaded.
 * @param {unknown} value
 */
function __feopack_namespace__(value) {
  return __feopack_expose__(Object.create(null), value, value, true);
}
