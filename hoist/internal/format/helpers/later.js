/**
 * import() of what is there already, or can be required.
 * @template T
 * @param {() => T} load
 */
function __feopack_later__(load) {
  return Promise.resolve().then(load);
}
