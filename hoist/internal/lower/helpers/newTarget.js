/**
 * Guesses `new.target` from `this`.
 * @param {any} self
 * @param {Function} [target] the function that asks, if it has a name
 */
function __newTarget(self, target) {
  // With no name to go by, only an object that has nothing yet can be new.
  var isNew = target ? self instanceof target : Object(self) === self && self.constructor !== Object && Object.keys(self).length === 0;
  return isNew ? self.constructor : undefined;
}
