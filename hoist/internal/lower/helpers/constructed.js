/**
 * Returns what a derived constructor makes when it returns a value.
 * @param {unknown} value
 * @param {unknown} self
 */
function __constructed(value, self) {
  if (value === undefined) return __checkThis(self);
  if (Object(value) !== value) throw new TypeError("Derived constructors may only return an object or undefined");
  return value;
}
