/**
 * Makes an object with no prototype a finished namespace.
 * @template {object} T
 * @param {T} namespace
 */
function __feopack_seal__(namespace) {
  if (typeof Symbol === "function" && Symbol.toStringTag) Object.defineProperty(namespace, Symbol.toStringTag, { value: "Module" });
  // #if freeze
  Object.freeze(namespace);
  // #endif
  return namespace;
}
