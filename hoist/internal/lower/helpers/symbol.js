/**
 * Returns a well-known symbol, or what stands for it in an engine that lacks it.
 * @param {string} name
 * @returns {any}
 */
function __symbol(name) {
  if (typeof Symbol !== "function") return "@@" + name;
  return Object(Symbol)[name] || Symbol["for"]("Symbol." + name);
}
