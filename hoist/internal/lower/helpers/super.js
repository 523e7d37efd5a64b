/**
 * Does `super(...list)`. With Reflect, the parent may be a real class or a built-in one.
 * @param {Function} target the class that calls
 * @param {any} self the object that `new` made for it
 * @param {ArrayLike<unknown>} list
 * @param {unknown} bound the result of an earlier call
 */
function __super(target, self, list, bound) {
  var parent = __parentOf(target), prototype = Object.getPrototypeOf(self), result;
  if (typeof Reflect === "object" && Reflect.construct) {
    var newTarget = prototype.constructor;
    if (!newTarget || newTarget.prototype !== prototype) (newTarget = function () {}).prototype = prototype;
    result = Reflect.construct(parent, list, newTarget);
  } else {
    result = parent.apply(self, list);
    // A built-in constructor, such as Error, ignores the object that it is given.
    if (Object(result) !== result) result = self;
    else if (Object.getPrototypeOf(result) === parent.prototype) result["__proto__"] = prototype;
  }
  if (bound !== undefined) throw new ReferenceError("Super constructor may only be called once");
  return result;
}
