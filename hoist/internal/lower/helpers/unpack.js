/**
 * Takes the values for an array pattern of plain names, and closes the iterator.
 * @param {unknown} iterable
 * @param {string} shape "x" for each name, "_" for a hole and "*" for a rest
 */
function __unpack(iterable, shape) {
  for (var cursor = __iterate(iterable), values = [], i = 0; i < shape.length; i++) {
    values[i] = shape[i] === "x" ? cursor.take() : shape[i] === "*" ? cursor.rest() : cursor.step(true);
  }
  cursor.close();
  return values;
}
