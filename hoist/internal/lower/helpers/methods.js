/**
 * Makes the methods and accessors of a literal those of a class or its prototype.
 * @param {object} home
 * @param {object} literal
 */
function __methods(home, literal) {
  for (var keys = __ownKeys(literal), i = 0; i < keys.length; i++) __define(home, keys[i], Object.getOwnPropertyDescriptor(literal, keys[i]), false);
}
