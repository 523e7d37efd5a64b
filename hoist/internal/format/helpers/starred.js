/**
 * Returns what "export *" takes from a module in System output.
 * @param {Record<string, unknown>} source
 * @param {string[]} own the names that the file exports itself
 */
function __feopack_starred__(source, own) {
  var values = Object.create(null);
  for (var name in source) if (name !== "default" && own.indexOf(name) < 0) values[name] = source[name];
  return values;
}
