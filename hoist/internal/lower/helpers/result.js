/**
 * Checks an iterator, or what one of its methods returned.
 * @param {any} result
 */
function __result(result) {
  if (Object(result) !== result) throw new TypeError("An iterator or its result is not an object");
  return result;
}
