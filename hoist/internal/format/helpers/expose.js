/**
 * Fills a namespace from the value of a CommonJS module. Only its own
 * enumerable properties are listed, but an import finds any other too.
 * @param {object} namespace
 * @param {any} value
 * @param {unknown} defaultExport
 * @param {boolean} isLive otherwise a data property keeps the value that it has now, as in Node
 */
function __feopack_expose__(namespace, value, defaultExport, isLive) {
  /** @type {Record<string, PropertyDescriptor>} */
  var properties = Object.create(null);
  properties.default = { enumerable: true, value: defaultExport };
  for (var owner = value; owner === Object(owner) && owner !== Object.prototype && owner !== Function.prototype; owner = Object.getPrototypeOf(owner)) {
    Object.getOwnPropertyNames(owner).forEach(function (name) {
      var own = Object(Object.getOwnPropertyDescriptor(owner, name)), enumerable = owner === value && own.enumerable;
      // A promise's "then" would make import() wait on the namespace.
      if (name in properties || name === "then" && !enumerable) return;
      properties[name] = isLive || own.get ? { enumerable: enumerable, get: function () { return value[name]; } } : { enumerable: enumerable, value: own.value };
    });
  }
  Object.keys(properties).sort().forEach(function (name) { Object.defineProperty(namespace, name, properties[name]); });
  return __feopack_seal__(namespace);
}
