/**
 * Calls a function with a list. Its own `apply` will not do: it may have another prototype, or be a proxy.
 * @param {Function} callee
 * @param {unknown} self
 * @param {unknown[]} list
 */
function __apply(callee, self, list) {
  return Function.prototype.apply.call(callee, self, list);
}
