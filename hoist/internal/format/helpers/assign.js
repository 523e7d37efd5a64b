/**
 * Does `{ ...a, ...b }`, into a fresh target.
 * @param {any} target
 */
function __feopack_assign__(target) {
  for (var i = 1; i < arguments.length; i++) {
    var source = Object(arguments[i]);
    var symbols = Object.getOwnPropertySymbols ? Object.getOwnPropertySymbols(source) : [];
    /** @type {any[]} */
    var keys = Object.keys(source);
    keys.concat(symbols).forEach(function (key) {
      if (!Object.prototype.propertyIsEnumerable.call(source, key)) return;
      Object.defineProperty(target, key, { value: source[key], writable: true, enumerable: true, configurable: true });
    });
  }
  return target;
}
