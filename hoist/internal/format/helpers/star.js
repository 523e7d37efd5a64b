/**
 * Finishes a namespace that has "export *" from modules whose names only run
 * time knows. A name that two of them give different values is ambiguous.
 * @param {Record<string, unknown>} namespace
 * @param {Record<string, unknown>[]} sources
 */
function __feopack_star__(namespace, sources) {
  /** @type {Record<string, PropertyDescriptor | null>} */
  var properties = Object.create(null);
  /** @type {Record<string, Record<string, unknown>>} */
  var owners = Object.create(null);
  Object.keys(namespace).forEach(function (name) {
    properties[name] = Object(Object.getOwnPropertyDescriptor(namespace, name));
    delete namespace[name];
  });
  sources.forEach(function (source) {
    Object.keys(Object(source)).forEach(function (name) {
      if (owners[name] && owners[name][name] !== source[name]) properties[name] = null;
      if (name === "default" || name in properties) return;
      owners[name] = source;
      properties[name] = { enumerable: true, get: function () { return source[name]; } };
    });
  });
  Object.keys(properties).sort().forEach(function (name) {
    var property = properties[name];
    if (property) Object.defineProperty(namespace, name, property);
  });
  __feopack_seal__(namespace);
}
