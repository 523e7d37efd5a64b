/**
 * Does `export * from` in a CommonJS module.
 * @param {any} exports
 * @param {any} source
 */
function __feopack_exportFrom__(exports, source) {
  Object.keys(Object(source)).forEach(function (key) {
    if (key === "default" || Object.prototype.hasOwnProperty.call(exports, key)) return;
    Object.defineProperty(exports, key, { enumerable: true, get: function () { return source[key]; } });
  });
  return exports;
}
