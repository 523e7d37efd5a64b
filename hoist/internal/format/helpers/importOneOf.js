/**
 * import() of a computed name, which is that of a bundled module or is left to the run time.
 * @param {string} specifier
 * @param {Record<string, () => Promise<unknown>>} bundled
 * @param {(specifier: string) => Promise<unknown>} [other]
 */
function __feopack_importOneOf__(specifier, bundled, other) {
  if (bundled[specifier]) return bundled[specifier]();
  return other ? other(specifier) : Promise.reject(new Error("Cannot find module " + specifier));
}
