/**
 * Returns the namespace of an external, which is the value itself if that is marked as one.
 * @param {any} value
 */
function __feopack_autoNamespace__(value) {
  return value && value.__esModule ? value : __feopack_namespace__(value);
}
