/**
 * Does `[...value]`. An engine without iterators takes anything with a length.
 * @param {any} value
 */
function __feopack_spread__(value) {
  /** @type {unknown[]} */
  /** @type {unknown[]} */
  var list = [];
  var key = typeof Symbol === "function" && Symbol.iterator;
  var iterate = key && value[key];
  if (iterate) {
    for (var iterator = iterate.call(value), next = iterator.next, step; ; list.push(step.value)) {
      step = next.call(iterator);
      if (Object(step) !== step) throw new TypeError("An iterator's result is not an object");
      if (step.done) return list;
    }
  }
  if (typeof key === "symbol" || typeof value === "function" || typeof value.length !== "number") {
    throw new TypeError("Spread needs an iterable");
  }
  if (typeof value === "string") return value.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]|[\s\S]/g) || list;
  for (var i = 0; i < value.length; i++) list.push(value[i]);
  return list;
}
