/**
 * Defines a property, unless it is fixed, or its getter would only read that
 * same property. The target may be the external whose export is passed on.
 * @param {any} target
 * @param {string} name
 * @param {PropertyDescriptor} property
 */
function __feopack_attach__(target, name, property) {
  var own = Object.getOwnPropertyDescriptor(target, name), readsItself = false;
  if (own && !own.configurable) return;
  if (property.get && name in target) {
    Object.defineProperty(target, name, { configurable: true, get: function () { return readsItself = true; } });
    property.get();
  }
  if (!readsItself) Object.defineProperty(target, name, property);
  else if (own) Object.defineProperty(target, name, own);
  else delete target[name];
}
