/**
 * The require function of CommonJS code, where the format has none of its own.
 * @type {(id: string) => unknown}
 */
var __feopack_require__ = typeof require === "function" ? require : function (/** @type {string} */ id) {
  /** @type {Error & { code?: string }} */
  var error = new Error("Cannot find module '" + id + "'");
  error.code = "MODULE_NOT_FOUND";
  throw error;
};
