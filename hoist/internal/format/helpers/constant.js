/**
 * Stands for a constant that code assigns to: `a += 1` becomes `constant(a).value += 1`.
 * @param {unknown} value
 */
function __feopack_constant__(value) {
  return {
    get value() { return value; },
    set value(_) { throw new TypeError("Assignment to constant variable."); }
  };
}
