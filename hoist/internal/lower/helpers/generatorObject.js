/**
 * Makes the object that a generator returns. Its methods are inherited, and call one function.
 * @param {"Generator" | "AsyncGenerator"} tag
 * @param {(method: string, value: unknown) => unknown} resume
 */
function __generatorObject(tag, resume) {
  /** @type {any} */
  var prototypes = __generatorObject;
  if (!prototypes[tag]) {
    var key = __symbol(tag === "Generator" ? "iterator" : "asyncIterator");
    // What all iterators inherit, such as map and take, is two steps up from that of an array.
    var base = tag === "Generator" && [][key] && "keys" in [] ? Object.getPrototypeOf(Object.getPrototypeOf([].keys())) : Object.prototype;
    var prototype = prototypes[tag] = Object.create(base);
    ["next", "return", "throw"].forEach(function (method) {
      /** @type {(this: any, value: unknown) => unknown} */
      var call = function (value) { return this._resume(method, value); };
      __define(prototype, method, { value: __name(call, method), writable: true }, false);
    });
    __define(prototype, key, { value: function () { return this; }, writable: true }, false);
    __define(prototype, __symbol("toStringTag"), { value: tag }, false);
  }
  return Object.create(prototypes[tag], { _resume: { value: resume } });
}
