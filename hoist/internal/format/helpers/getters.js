/**
 * Returns an object with no prototype, and a getter for each function of a literal.
 * @param {Record<string, () => unknown>} readers
 */
function __feopack_getters__(readers) {
  return Object.keys(readers).reduce(function (object, name) {
    return Object.defineProperty(object, name, { enumerable: true, get: readers[name] });
  }, Object.create(null));
}
