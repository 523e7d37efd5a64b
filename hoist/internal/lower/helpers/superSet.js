/**
 * Does `super[key] = value`, as strict code does.
 * @param {object} home the object that has the method
 * @param {any} self
 * @param {any} key
 * @param {unknown} value
 */
function __superSet(home, self, key, value) {
  var parent = __coercible(__parentOf(home)), isSet = true;
  if (typeof Reflect === "object" && Reflect.set) {
    isSet = Reflect.set(Object(parent), key, value, self);
  } else {
    var property = __lookUp(parent, key);
    if (property && property.set) property.set.call(self, value);
    else if (property && !property.writable) isSet = false;
    else if (Object.prototype.hasOwnProperty.call(self, key)) self[key] = value;
    else __field(self, key, value);
  }
  if (!isSet) throw new TypeError("Cannot assign to a property of super");
  return value;
}
