/**
 * Returns the URL of a file beside an AMD module.
 * @param {string} path
 */
function __feopack_toUrl__(path) {
  return new URL(Object(require).toUrl(path), typeof document === "object" ? document.baseURI : location.href).href;
}
