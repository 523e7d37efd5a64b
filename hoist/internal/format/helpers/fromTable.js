/**
 * require() of a bundled CommonJS module, under a name that a minifier can shorten.
 * @param {string} id
 */
function __feopack_fromTable__(id) {
  // @ts-expect-error: tsc takes import.js for CommonJS, and so hides its variable.
  return __feopack_import__.require(id);
}
