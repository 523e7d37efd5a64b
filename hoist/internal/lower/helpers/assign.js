/**
 * Does `{ ...source }` into a fresh target.
 * @param {any} target
 * @param {any} source
 * @param {unknown[]} [excluded] keys
 */
function __assign(target, source, excluded) {
  source = Object(source);
  for (var keys = __ownKeys(source), i = 0; i < keys.length; i++) {
    var key = keys[i];
    if (excluded && excluded.indexOf(key) >= 0 || !Object.prototype.propertyIsEnumerable.call(source, key)) continue;
    // Assigning is quicker, and the same unless something is in the way.
    if (key in target) __field(target, key, source[key]);
    else target[key] = source[key];
  }
  return target;
}
