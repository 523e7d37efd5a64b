/**
 * Does `import * as` in a CommonJS module. Unless the required module was
 * written in ES syntax, its default export is all of it.
 * @param {any} required
 */
function __feopack_importAll__(required) {
  if (required && required.__esModule) return required;
  return __feopack_exportFrom__({ default: required }, required);
}
