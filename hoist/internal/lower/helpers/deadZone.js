/**
 * Stands for a variable that is used before its declaration.
 * @param {string} name
 */
function __deadZone(name) {
  var fail = function () { throw new ReferenceError("Cannot access '" + name + "' before initialization"); };
  return Object.defineProperty({}, "value", { get: fail, set: fail });
}
