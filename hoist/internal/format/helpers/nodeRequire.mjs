import { createRequire as __feopack_createRequire__ } from "node:module";
/** The require function of CommonJS code in an ES module for Node. */
export var __feopack_nodeRequire__ = /*#__PURE__*/ __feopack_createRequire__(import.meta.url);
