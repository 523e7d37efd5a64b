/**
 * Defines a property as a field does, without running any setter.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} [value]
 */
function __field(object, key, value) {
  Object.defineProperty(object, key, { value: value, writable: true, enumerable: true, configurable: true });
}
