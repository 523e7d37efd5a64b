/**
 * Returns the namespace of an external that a script has loaded.
 * @param {unknown} value
 */
function __feopack_namespace__(value) {
  var namespace = Object.create(null);
  namespace.default = value;
  return __feopack_expose__(namespace, value, true);
}
