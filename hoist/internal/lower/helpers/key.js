/**
 * Converts a computed key at once, before its value is evaluated.
 * @param {any} key
 */
function __key(key) {
  if (Object(key) !== key) return key;
  return __ownKeys(Object.defineProperty({}, key, {}))[0];
}
