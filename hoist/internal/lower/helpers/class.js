/**
 * Makes a function a class.
 * @param {any} target
 * @param {any} [parent] what it extends, if it says so
 */
function __class(target, parent) {
  var prototype = target.prototype;
  if (arguments.length > 1) {
    if (parent !== null && typeof parent !== "function") throw new TypeError("A class extends what is not a constructor or null");
    prototype = Object.create(parent && parent.prototype, { constructor: { value: target, writable: true, configurable: true } });
    if (parent && Object.setPrototypeOf) {
      Object.setPrototypeOf(target, parent);
    } else if (parent) {
      target["__proto__"] = parent;
      // Where that is only a property, static members have to be copied.
      if (Object.getPrototypeOf(target) !== parent) Object.getOwnPropertyNames(parent).forEach(function (key) {
        if (!(key in target)) Object.defineProperty(target, key, Object(Object.getOwnPropertyDescriptor(parent, key)));
      });
    }
  }
  target.prototype = prototype;
  Object.defineProperty(target, "prototype", { writable: false });
}
