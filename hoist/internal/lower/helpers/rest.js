/**
 * Does the `...rest` of an object pattern.
 * @param {unknown} source
 * @param {unknown[]} taken the keys of the other properties
 */
function __rest(source, taken) {
  return __assign({}, source, taken.map(function (key) { return typeof key === "symbol" ? key : String(key); }));
}
