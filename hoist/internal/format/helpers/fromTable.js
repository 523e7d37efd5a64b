/**
 * require() of a bundled CommonJS module, under a name that a minifier can shorten.
 * @param {string} id
 */
function __feopack_fromTable__(id) {
  return __feopack_import__.require(id);
}
