/**
 * Applies experimental decorators to a class or, given a key, to a member. A field has no descriptor.
 * @param {Function[]} decorators
 * @param {any} target
 * @param {any} [key]
 * @param {boolean} [isField]
 */
function __feopack_decorate__(decorators, target, key, isField) {
  var isClass = arguments.length < 3;
  var result = isClass ? target : isField ? undefined : Object.getOwnPropertyDescriptor(target, key);
  var reflect = /** @type {any} */ (typeof Reflect === "object" && Reflect);
  if (reflect && typeof reflect.decorate === "function") {
    result = reflect.decorate(decorators, target, key, isClass ? undefined : result);
  } else {
    for (var i = decorators.length - 1; i >= 0; i--) {
      var decorator = decorators[i];
      if (decorator) result = (isClass ? decorator(result) : decorator(target, key, result)) || result;
    }
  }
  if (!isClass && result) Object.defineProperty(target, key, result);
  return result;
}
