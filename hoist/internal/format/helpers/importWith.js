/**
 * import() of a bundled module, with options that have to run. Bad ones reject it, as they would natively.
 * @param {any} options
 * @param {() => Promise<unknown>} load
 */
function __feopack_importWith__(options, load) {
  return new Promise(function (resolve) {
    if (options !== undefined && options !== Object(options)) throw new TypeError("The options of import() must be an object");
    var attributes = options && options.with;
    if (attributes !== undefined && attributes !== Object(attributes)) throw new TypeError("The 'with' option must be an object");
    Object.keys(attributes || {}).forEach(function (key) {
      if (typeof attributes[key] !== "string") throw new TypeError("An import attribute must be a string");
    });
    resolve(load());
  });
}
