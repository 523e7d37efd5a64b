/**
 * Joins the error of disposing to the one that it hides.
 * @param {unknown} error
 * @param {unknown} suppressed
 */
function __suppressed(error, suppressed) {
  // @ts-expect-error It is newer than the types that the rest is checked against.
  if (typeof SuppressedError === "function") return new SuppressedError(error, suppressed);
  var joined = new Error("An error was suppressed during disposal");
  __define(joined, "name", { value: "SuppressedError", writable: true }, false);
  __define(joined, "error", { value: error, writable: true }, false);
  __define(joined, "suppressed", { value: suppressed, writable: true }, false);
  return joined;
}
