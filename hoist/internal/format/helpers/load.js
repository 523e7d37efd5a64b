/**
 * import(), by the format's own require function.
 * @param {string} id
 */
function __feopack_load__(id) {
  return new Promise(function (resolve, reject) {
    // #if amd
    /** @type {Function} */ (require)([id], resolve, reject);
    // #endif
    // #if !amd
    Promise.resolve(id).then(require).then(resolve, reject);
    // #endif
  });
}
