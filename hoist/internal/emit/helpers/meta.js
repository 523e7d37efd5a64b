/** import.meta in a script. It is read at once, while the script is the document's current one. */
var __feopack_meta__ = (function () {
  var meta = Object.create(null);
  // #if cjs
  meta.dirname = __dirname;
  meta.filename = __filename;
  meta.url = require("url").pathToFileURL(__filename).href;
  // #endif
  // #if !cjs
  /** @type {any} */
  var script = typeof document === "object" && document.currentScript;
  if (script && script.tagName === "SCRIPT" && script.src) meta.url = script.src;
  else if (typeof __filename === "string") meta.url = module.require("url").pathToFileURL(__filename).href;
  else if (typeof location === "object") meta.url = location.href;
  // #endif
  return meta;
})();
