/**
 * Takes a private method or accessor out of its class, and returns what a private field's map would be for it.
 * @param {WeakMap<object, unknown>} brand the objects that have it
 * @param {any} home
 * @param {string} key
 */
function __privateMethod(brand, home, key) {
  /** @type {any} */
  var property = Object.getOwnPropertyDescriptor(home, key);
  delete home[key];
  return {
    /** @param {object} object */
    has: function (object) { return brand.has(object); },
    /** @param {object} object */
    get: function (object) {
      if (!property.value && !property.get) throw new TypeError(key + " was defined without a getter");
      return property.value || property.get.call(object);
    },
    /** @type {(object: object, value: unknown) => void} */
    set: function (object, value) {
      if (!property.set) throw new TypeError(key + " is not writable");
      property.set.call(object, value);
    }
  };
}
