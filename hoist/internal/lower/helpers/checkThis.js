/**
 * Returns the `this` of a derived constructor, or the object that it returns in its place.
 * @param {unknown} self
 * @param {unknown} [returned]
 */
function __checkThis(self, returned) {
  if (Object(returned) === returned) return returned;
  if (returned !== undefined) throw new TypeError("Derived constructors may only return an object or undefined");
  if (self === undefined) throw new ReferenceError("Must call super constructor before accessing 'this' or returning");
  return self;
}
