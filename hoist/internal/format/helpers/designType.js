/**
 * Returns the constructor that stands for a union of types. Only now is it known
 * whether a name is a class, an enum, or a type that has no value.
 * @param {(() => any)[]} parts
 */
function __feopack_designType__(parts) {
  /** @param {() => any} read */
  function constructorOf(read) {
    try {
      var value = read();
    } catch (noValue) {
      return Object;
    }
    if (typeof value === "function") return value;
    var isEnum = typeof value === "object" && value !== null;
    var members = (isEnum ? Object.keys(value) : []).filter(function (key) {
      return String(Number(key)) !== key; // A numeric enum also maps each number to its name.
    });
    var types = (isEnum ? members.map(function (key) { return value[key]; }) : [value]).map(function (member) {
      return typeof member === "number" ? Number : typeof member === "string" ? String : Object;
    });
    return common(types);
  }

  /** @param {Function[]} types */
  function common(types) {
    return types.every(function (type) { return type === types[0]; }) && types[0] || Object;
  }

  return common(parts.map(constructorOf));
}
