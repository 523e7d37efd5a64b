/**
 * Returns a value's iterator. In an engine without iterators, anything with a length has one.
 * @param {any} value
 */
function __iterator(value) {
  var key = __symbol("iterator"), method = value[key], i = 0;
  if (typeof method === "function") return __result(method.call(value));
  if (typeof key === "symbol" || typeof value === "function" || typeof value.length !== "number") throw new TypeError("The value is not iterable");
  if (typeof value === "string") value = value.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]|[\s\S]/g) || [];
  return { next: function () { return i < value.length ? { value: value[i++], done: false } : { done: true }; } };
}
