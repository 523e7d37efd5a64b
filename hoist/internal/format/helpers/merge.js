/**
 * Attaches a module's exports to its default export.
 * @param {object} value
 * @param {object} exports
 */
function __feopack_merge__(value, exports) {
  Object.keys(exports).forEach(function (name) {
    var property = Object(Object.getOwnPropertyDescriptor(exports, name));
    property.enumerable = name !== "default";
    if (name !== "default" || Object.isExtensible(value)) __feopack_attach__(value, name, property);
  });
  return value;
}
