/** Makes a private name: a map from each object that has it to its value. */
function __privateField() {
  return new WeakMap();
}
