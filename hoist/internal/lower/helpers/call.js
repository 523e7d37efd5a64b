/**
 * Calls the first argument on the second, with the rest. Its own `call` will not do: it may have another prototype, or be a proxy.
 */
function __call() {
  return Function.prototype.call.apply(Function.prototype.call, /** @type {any} */ (arguments));
}
