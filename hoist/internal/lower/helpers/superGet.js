/**
 * Reads `super[key]`.
 * @param {object} home the object that has the method
 * @param {unknown} self
 * @param {any} key
 */
function __superGet(home, self, key) {
  var parent = __coercible(__parentOf(home));
  if (typeof Reflect === "object" && Reflect.get) return Reflect.get(Object(parent), key, self);
  var property = __lookUp(parent, key);
  return property && (property.get ? property.get.call(self) : property.value);
}
