/**
 * Returns a value's async iterator, or one that awaits the values of its plain iterator.
 * @param {any} value
 */
function __asyncIterator(value) {
  var method = value[__symbol("asyncIterator")];
  if (method !== undefined && method !== null) return __result(method.call(value));
  var cursor = __iterate(value);
  /** @param {string} name */
  var forward = function (name) {
    return function () {
      var list = arguments;
      return new Promise(function (resolve, reject) {
        var call = name === "next" ? cursor.next : cursor.iterator[name];
        if (name !== "next" && (call === undefined || call === null)) {
          if (name === "return") return resolve({ value: list[0], done: true });
          cursor.close();
          throw new TypeError("The iterator does not have a 'throw' method");
        }
        var result = __result(call.apply(cursor.iterator, list)), done = !!result.done;
        __then(result.value, function (settled) { resolve({ value: settled, done: done }); }, function (error) {
          try {
            if (!done && name !== "return") cursor.close();
          } catch (ignored) {
            // The first error is the one that counts.
          }
          reject(error);
        });
      });
    };
  };
  return { next: forward("next"), "return": forward("return"), "throw": forward("throw") };
}
