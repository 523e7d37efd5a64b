/**
 * Makes something to assign to, from functions that read and write.
 * @param {Function} get
 * @param {Function} set
 * @param {unknown[]} list their first arguments
 */
function __reference(get, set, list) {
  /** @type {any} */
  var self = __reference;
  var reference = Object.create(self.shared || (self.shared = {
    get value() { return this.get.apply(undefined, this.list); },
    set value(value) { this.set.apply(undefined, this.list.concat([value])); }
  }));
  reference.get = get;
  reference.set = set;
  reference.list = list;
  return reference;
}
