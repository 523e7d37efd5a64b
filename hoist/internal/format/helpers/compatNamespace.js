/**
 * Returns the namespace of an external, which is the value itself if that has a default export.
 * @param {any} value
 */
function __feopack_compatNamespace__(value) {
  return value && typeof value === "object" && "default" in value ? value : __feopack_namespace__(value);
}
