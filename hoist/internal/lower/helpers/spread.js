/**
 * Does `[...iterable]`.
 * @param {unknown} iterable
 */
function __spread(iterable) {
  return __iterate(iterable).rest();
}
