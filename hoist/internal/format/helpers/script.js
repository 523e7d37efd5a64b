/**
 * Holds a script's import.meta. That is made when code first asks, since a host
 * may lack what it takes; but the document names the script only while it loads.
 */
var __feopack_script__ = (function () {
  /** @type {Record<string, string>} */
  var meta;
  // #if !cjs
  /** @type {any} */
  var script = typeof document === "object" && document && document.currentScript;
  // #endif
  return {
    get meta() {
      if (meta) return meta;
      meta = Object.create(null);
      // #if cjs
      meta.dirname = __dirname;
      meta.filename = __filename;
      meta.url = require("url").pathToFileURL(__filename).href;
      // #endif
      // #if !cjs
      if (script && script.tagName === "SCRIPT" && script.src) meta.url = script.src;
      else if (typeof __filename === "string") meta.url = module.require("url").pathToFileURL(__filename).href;
      else if (typeof location === "object") meta.url = location.href;
      // #endif
      // #if amdLoader
      if (typeof document === "object") meta.url = new URL(Object(module).uri, document.baseURI).href;
      // #endif
      return meta;
    }
  };
})();
