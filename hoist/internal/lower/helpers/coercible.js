/**
 * Checks that a value can be destructured.
 * @param {unknown} value
 */
function __coercible(value) {
  if (value === null || value === undefined) throw new TypeError("Cannot destructure " + value);
  return value;
}
