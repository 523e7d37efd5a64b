export { badge } from './badge.js';
export { format, type FormatOptions } from './format.js';
export { parse } from './parse.js';
export { Unit } from './units.js';
