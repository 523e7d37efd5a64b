/**
 * Returns the namespace of an external that has only a default export.
 * @param {unknown} value
 */
function __feopack_defaultOnlyNamespace__(value) {
  return __feopack_seal__(Object.create(null, { default: { enumerable: true, value: value } }));
}
