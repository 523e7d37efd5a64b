/**
 * Gives an anonymous function the name that a key would, unless it is a class with a static member "name".
 * @param {Function} target
 * @param {any} key
 * @param {string} [prefix] "get " or "set "
 */
function __name(target, key, prefix) {
  var own = Object.getOwnPropertyDescriptor(target, "name");
  if (!own || own.configurable && own.writable === false) {
    var name = typeof key !== "symbol" ? String(key) : key.description === undefined ? "" : "[" + key.description + "]";
    Object.defineProperty(target, "name", { value: (prefix || "") + name, configurable: true });
  }
  return target;
}
