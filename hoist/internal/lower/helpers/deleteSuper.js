/** Does `delete super.x`. */
function __deleteSuper() {
  throw new ReferenceError("A property of super cannot be deleted");
}
