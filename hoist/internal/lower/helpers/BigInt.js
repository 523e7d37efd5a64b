/**
 * Stands for a BigInt literal, whatever the code around it calls BigInt.
 * @param {string} digits
 */
function __BigInt(digits) {
  return BigInt(digits);
}
