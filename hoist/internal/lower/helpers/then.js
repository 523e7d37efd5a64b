/**
 * Does what `await value` does: in as many turns, and without a look at a promise's own `then`.
 * @param {unknown} value
 * @param {(value: any) => unknown} resume
 * @param {(error: unknown) => unknown} fail
 */
function __then(value, resume, fail) {
  try {
    var promise = Promise.resolve(value);
  } catch (error) {
    fail(error);
    return;
  }
  Promise.prototype.then.call(promise, resume, fail);
}
