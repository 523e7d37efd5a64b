/**
 * "export *" in a script, from a module whose names only run time knows.
 * @param {object} exports
 * @param {Record<string, unknown>} source
 */
function __feopack_exportStar__(exports, source) {
  Object.keys(source).forEach(function (name) {
    if (name === "default" || name === "__esModule" || Object.prototype.hasOwnProperty.call(exports, name)) return;
    // #if liveExternals
    Object.defineProperty(exports, name, { enumerable: true, get: function () { return source[name]; } });
    // #endif
    // #if !liveExternals
    Object.defineProperty(exports, name, { enumerable: true, writable: true, configurable: true, value: source[name] });
    // #endif
  });
}
