/**
 * Converts a computed key at once, before its value is evaluated.
 * @param {any} key
 */
function __feopack_key__(key) {
  if (Object(key) !== key) return key;
  var probe = Object.defineProperty({}, key, {});
  var names = Object.getOwnPropertyNames(probe);
  return names.length ? names[0] : Object.getOwnPropertySymbols(probe)[0];
}
