/**
 * Does `new target(...list)`.
 * @param {Function} target
 * @param {unknown[]} list
 */
function __feopack_construct__(target, list) {
  /** @type {any} */
  var receiver = [null];
  return new (Function.prototype.bind.apply(target, receiver.concat(list)))();
}
