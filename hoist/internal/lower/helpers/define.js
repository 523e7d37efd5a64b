/**
 * Defines a property as a literal or a class does. A getter leaves an earlier setter in place, and the other way round.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {any} property
 * @param {boolean} enumerable
 */
function __define(object, key, property, enumerable) {
  if (!property.get) delete property.get;
  if (!property.set) delete property.set;
  property.enumerable = enumerable;
  property.configurable = true;
  Object.defineProperty(object, key, property);
}
