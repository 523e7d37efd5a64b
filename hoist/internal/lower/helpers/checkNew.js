/**
 * Checks that a class is not being called.
 * @param {unknown} self
 * @param {Function} target
 */
function __checkNew(self, target) {
  if (!Object.prototype.isPrototypeOf.call(target.prototype, Object(self))) throw new TypeError("Class constructor " + target.name + " cannot be invoked without 'new'");
}
