/**
 * Attaches a module's exports to its default export. That may have some of them already, for good.
 * @param {object} value
 * @param {object} exports
 */
function __feopack_merge__(value, exports) {
  Object.keys(exports).forEach(function (name) {
    var property = Object(Object.getOwnPropertyDescriptor(exports, name)), own = Object.getOwnPropertyDescriptor(value, name);
    property.enumerable = name !== "default";
    if (own ? own.configurable : name !== "default" || Object.isExtensible(value)) Object.defineProperty(value, name, property);
  });
  return value;
}
