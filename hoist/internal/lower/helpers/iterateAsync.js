/**
 * Starts a `for await` loop, which does the awaiting itself.
 * @param {unknown} iterable
 */
function __iterateAsync(iterable) {
  var iterator = __asyncIterator(iterable), next = iterator.next, isOpen = false;
  /** @type {any} */
  var close;
  var cursor = {
    value: undefined,
    request: function () {
      isOpen = false;
      return next.call(iterator);
    },
    /** @param {any} result */
    accept: function (result) {
      if (__result(result).done) return false;
      cursor.value = result.value;
      return isOpen = true;
    },
    mustClose: function () {
      if (!isOpen) return false;
      isOpen = false;
      close = iterator["return"];
      return close !== undefined && close !== null;
    },
    close: function () { return close.call(iterator); }
  };
  return cursor;
}
