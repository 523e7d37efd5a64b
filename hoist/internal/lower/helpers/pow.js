/**
 * Does `base ** exponent`.
 * @param {any} base
 * @param {any} exponent
 */
function __pow(base, exponent) {
  // Negating converts to a number or a BigInt.
  base = -(-base);
  exponent = -(-exponent);
  if (typeof base === "number" || typeof exponent === "number") return Math.pow(base, exponent);
  if (exponent < 0) throw new RangeError("Exponent must be non-negative");
  /** @type {any} */
  var one = BigInt(1);
  for (var result = one; exponent; exponent >>= one) {
    if (exponent & one) result *= base;
    if (exponent > one) base *= base;
  }
  return result;
}
