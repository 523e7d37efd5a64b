/**
 * Starts on an iterable, for a loop or a pattern. An iterator that is done, or that threw, is never closed.
 * @param {unknown} iterable
 */
function __iterate(iterable) {
  /** @type {any} */
  var self = __iterate;
  var cursor = Object.create(self.shared || (self.shared = {
    /** @type {(this: any, skips?: boolean) => boolean} */
    step: function (skips) {
      if (this.done) return false;
      this.done = true;
      var result = __result(this.next.call(this.iterator));
      if (result.done) return false;
      if (!skips) this.value = result.value;
      this.done = false;
      return true;
    },
    /** @this {any} */
    take: function () { return this.step() ? this.value : undefined; },
    /** @this {any} */
    rest: function () {
      for (var list = []; this.step(); ) list[list.length] = this.value;
      return list;
    },
    /** @this {any} */
    close: function () {
      if (this.done) return;
      this.done = true;
      var method = this.iterator["return"];
      if (method !== undefined && method !== null) __result(method.call(this.iterator));
    },
    /** @type {(this: any, error: unknown) => never} */
    fail: function (error) {
      try {
        this.close();
      } catch (ignored) {
        // The first error is the one that counts.
      }
      throw error;
    }
  }));
  cursor.iterator = __iterator(iterable);
  cursor.next = cursor.iterator.next;
  cursor.done = false;
  cursor.value = undefined;
  return cursor;
}
