import { dirname as __feopack_parent__ } from "node:path";
import { __feopack_filename__ } from "./filename.mjs";
/** The __dirname of CommonJS code in an ES module for Node. */
export var __feopack_dirname__ = /*#__PURE__*/ __feopack_parent__(__feopack_filename__);
