/**
 * Stands for a regular expression literal, whatever the code around it calls RegExp.
 * @param {string} pattern
 * @param {string} flags
 */
function __RegExp(pattern, flags) {
  return new RegExp(pattern, flags);
}
