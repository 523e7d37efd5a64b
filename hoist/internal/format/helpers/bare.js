/**
 * Returns an object with no prototype and the getters of a literal. To an ES5
 * engine, `__proto__: null` in the literal would be one more property.
 * @param {object} getters
 */
function __feopack_bare__(getters) {
  return Object.keys(getters).reduce(function (object, name) {
    return Object.defineProperty(object, name, Object(Object.getOwnPropertyDescriptor(getters, name)));
  }, Object.create(null));
}
