/**
 * Finishes a namespace from the value of a CommonJS module. Only its own
 * enumerable properties are listed, but an import finds any other too.
 * @param {any} namespace has the exports that are copied already
 * @param {any} value
 * @param {boolean} isLive otherwise a data property keeps the value that it has now, as in Node
 */
function __feopack_expose__(namespace, value, isLive) {
  /** @type {Record<string, PropertyDescriptor>} */
  var properties = Object.create(null);
  Object.keys(namespace).forEach(function (name) {
    properties[name] = { enumerable: true, value: namespace[name] };
    delete namespace[name];
  });
  for (var owner = value; owner === Object(owner) && owner !== Object.prototype && owner !== Function.prototype; owner = Object.getPrototypeOf(owner)) {
    Object.getOwnPropertyNames(owner).forEach(function (name) {
      // The elements of an array or a Buffer are no exports.
      if (name in properties || Number(name) >= 0 && "length" in owner) return;
      var own = Object(Object.getOwnPropertyDescriptor(owner, name)), enumerable = owner === value && own.enumerable;
      // A promise's "then" would make import() wait on the namespace.
      if (name === "then" && !enumerable) return;
      properties[name] = isLive || own.get ? { enumerable: enumerable, get: function () { return value[name]; } } : { enumerable: enumerable, value: own.value };
    });
  }
  Object.keys(properties).sort().forEach(function (name) { Object.defineProperty(namespace, name, properties[name]); });
  return __feopack_seal__(namespace);
}
