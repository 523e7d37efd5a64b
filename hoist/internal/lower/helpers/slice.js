/**
 * Makes a rest parameter.
 * @param {IArguments} list
 * @param {number} start
 */
function __slice(list, start) {
  for (var rest = [], i = start; i < list.length; i++) rest[i - start] = list[i];
  return rest;
}
