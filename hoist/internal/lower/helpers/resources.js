/** Keeps what the `using` declarations of a block hold, and the error that is to end it. */
function __resources() {
  /** @type {{ value: unknown, method: any, isAsync: boolean }[]} */
  var entries = [];
  var hasFailed = false, mustAwait = false, hasAwaited = false;
  /** @type {unknown} */
  var failure;
  /** @type {(value: any, isAsync: boolean) => unknown} */
  var add = function (value, isAsync) {
    var method;
    if (value !== null && value !== undefined) {
      if (Object(value) !== value) throw new TypeError("A 'using' declaration needs an object");
      if (isAsync) method = value[__symbol("asyncDispose")];
      var isPlain = method === undefined || method === null, own = isPlain ? value[__symbol("dispose")] : method;
      if (typeof own !== "function") throw new TypeError("The object is not disposable");
      // What a plain method returns is not awaited, but its error comes a turn later too.
      method = isAsync && isPlain ? function () { return new Promise(function (resolve) { resolve(void own.call(value)); }); } : own;
    }
    if (method || isAsync) entries.push({ value: value, method: method, isAsync: isAsync });
    return value;
  };
  var stack = {
    /** @type {unknown} */
    pending: undefined,
    /** @param {unknown} value */
    use: function (value) { return add(value, false); },
    /** @param {unknown} value */
    useAsync: function (value) { return add(value, true); },
    /** @param {unknown} error */
    fail: function (error) {
      failure = hasFailed ? __suppressed(error, failure) : error;
      hasFailed = true;
    },
    // Goes on disposing. It reports true if the caller must await `pending` and call again.
    dispose: function () {
      for (var entry; (entry = entries[entries.length - 1]) && (entry.isAsync || !mustAwait || hasAwaited); ) {
        entries.pop();
        mustAwait = mustAwait || !entry.method;
        try {
          stack.pending = entry.method && entry.method.call(entry.value);
          if (entry.method && entry.isAsync) return hasAwaited = true;
        } catch (error) {
          stack.fail(error);
        }
      }
      // Even `await using x = null` takes a turn.
      if (mustAwait && !hasAwaited) {
        mustAwait = false;
        stack.pending = undefined;
        return true;
      }
      if (hasFailed) throw failure;
      return false;
    }
  };
  return stack;
}
