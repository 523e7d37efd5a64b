export { format, type FormatOptions } from './format.js';
export { parse } from './parse.js';
export { Unit } from './units.js';

declare const VERSION: string;

/** The version of the library, which the build fills in. */
export const version: string = VERSION;
