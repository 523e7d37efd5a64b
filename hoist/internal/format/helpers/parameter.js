/**
 * Makes a decorator of a method or a class out of one of a parameter.
 * @param {number} index
 * @param {Function} decorator
 */
function __feopack_parameter__(index, decorator) {
  return function (/** @type {unknown} */ target, /** @type {unknown} */ key) {
    decorator(target, key, index);
  };
}
