/** The context that System's loader gives a file, for code in which "module" means something else. */
var __feopack_module__ = module;
