/**
 * Runs the body of an async function: a generator that yields what it awaits.
 * @param {Function} body
 * @param {unknown} [self]
 * @param {ArrayLike<unknown>} [list] its arguments
 */
function __async(body, self, list) {
  return new Promise(function (resolve, reject) {
    var generator = body.apply(self, list);
    /** @type {(method: string, value?: unknown) => void} */
    var step = function (method, value) {
      try {
        var result = generator[method](value);
      } catch (error) {
        reject(error);
        return;
      }
      if (result.done) resolve(result.value);
      else __then(result.value, resume, fail);
    };
    var resume = step.bind(undefined, "next"), fail = step.bind(undefined, "throw");
    step("next");
  });
}
