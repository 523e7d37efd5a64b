import { __feopack_filename__ } from "./filename.mjs";
import { __feopack_nodeRequire__ } from "./nodeRequire.mjs";
/** Whether Node was started with this ES module. */
export var __feopack_isNodeMain__ = (function () {
  try {
    return __feopack_nodeRequire__.resolve(globalThis.process.argv[1]) === __feopack_filename__;
  } catch {
    return false;
  }
})();
