/**
 * Does `import * as` in a CommonJS module. Unless the required module was
 * written in ES syntax, its default export is all of it.
 * @param {any} required
 */
function __feopack_importAll__(required) {
  if (required && required.__esModule) return required;
  var namespace = { default: required };
  __feopack_exportStar__(namespace, Object(required));
  return namespace;
}
