/**
 * Makes the first argument of a template's tag.
 * @param {(string | undefined)[]} cooked
 * @param {string[]} [raw] if it differs
 */
function __feopack_template__(cooked, raw) {
  return Object.freeze(Object.defineProperty(cooked, "raw", { value: Object.freeze(raw || cooked.slice()) }));
}
