/**
 * Joins an object literal from its arguments. Each is a literal, or an array of
 * a key, a value and, if that is a function to be named, "function", "get" or "set".
 */
function __feopack_object__() {
  var object = {};
  /** @type {(key: PropertyKey, property: any) => void} */
  var define = function (key, property) {
    // A getter leaves an earlier setter in place, and the other way round.
    if (!property.get) delete property.get;
    if (!property.set) delete property.set;
    property.enumerable = property.configurable = true;
    Object.defineProperty(object, key, property);
  };
  for (var i = 0; i < arguments.length; i++) {
    var part = arguments[i];
    if (!Array.isArray(part)) {
      if (Object.getPrototypeOf(part) !== Object.prototype) Object.setPrototypeOf(object, Object.getPrototypeOf(part));
      for (var keys = Object.keys(part), k = 0; k < keys.length; k++) define(keys[k], Object.getOwnPropertyDescriptor(part, keys[k]));
      continue;
    }
    var key = part[0], value = part[1], kind = part[2];
    var own = kind && Object.getOwnPropertyDescriptor(value, "name");
    if (own && own.configurable) {
      var name = typeof key !== "symbol" ? String(key) : key.description === undefined ? "" : "[" + key.description + "]";
      Object.defineProperty(value, "name", { value: kind === "function" ? name : kind + " " + name });
    }
    define(key, kind === "get" ? { get: value } : kind === "set" ? { set: value } : { value: value, writable: true });
  }
  return object;
}
