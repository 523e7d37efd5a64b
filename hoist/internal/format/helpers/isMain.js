/** Whether Node was started with this CommonJS file. */
var __feopack_isMain__ = require.main === module;
