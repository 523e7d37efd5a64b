/**
 * Marks what the body of an async generator yields in order to await it, or to delegate to it.
 * @param {unknown} value
 * @param {boolean} [delegates]
 */
function __await(value, delegates) {
  return Object.create(__await.prototype, { value: { value: value }, delegates: { value: delegates } });
}
