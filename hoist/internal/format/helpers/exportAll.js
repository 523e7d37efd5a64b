/**
 * Gives a CommonJS module the exports that it wrote in ES syntax.
 * @param {object} exports
 * @param {Record<string, () => unknown>} getters
 */
function __feopack_exportAll__(exports, getters) {
  Object.defineProperty(exports, "__esModule", { value: true });
  Object.keys(getters).forEach(function (key) {
    Object.defineProperty(exports, key, { enumerable: true, get: getters[key] });
  });
}
