/**
 * Finds a property along a chain of prototypes.
 * @param {unknown} object
 * @param {PropertyKey} key
 */
function __lookUp(object, key) {
  for (; object; object = __parentOf(object)) {
    var property = Object.getOwnPropertyDescriptor(object, key);
    if (property) return property;
  }
}
