import { fileURLToPath as __feopack_fileURLToPath__ } from "node:url";
/** The __filename of CommonJS code in an ES module for Node. */
export var __feopack_filename__ = /*#__PURE__*/ __feopack_fileURLToPath__(import.meta.url);
