/**
 * Returns the `this` of a derived constructor, if it has one yet.
 * @param {unknown} self
 */
function __checkThis(self) {
  if (self === undefined) throw new ReferenceError("Must call super constructor before accessing 'this' or returning");
  return self;
}
