// The maps that plugins give, and chains of them. They are joined here, since
// getCombinedSourcemap must answer at once, and only when somebody asks.
import { blame } from './hooks.mjs';
import { failure } from './logs.mjs';

/**
 * @typedef {number[]} Segment Column, and if it has an origin: source, line, column and perhaps name.
 * @typedef {{ sources: (string | null)[], sourcesContent?: (string | null)[], sourceRoot?: string, names: string[], mappings: string | Segment[][] }} RawMap
 * @typedef {{ plugin: string, map?: unknown }} Step One change of a text. Its map is missing if the plugin gave none.
 */

/** Rollup's map object. */
export class SourceMap {
  /** @param {object} fields */
  constructor(fields) {
    this.version = 3;
    Object.assign(this, fields);
  }

  toString() {
    return JSON.stringify(this);
  }

  toUrl() {
    return `data:application/json;charset=utf-8;base64,${Buffer.from(this.toString()).toString('base64')}`;
  }
}

/**
 * Returns a step's map in one form. A missing one maps nothing.
 * @param {Step} step
 * @returns {RawMap}
 */
export function readMap({ plugin, map = { mappings: '' } }) {
  /** @type {any} */
  let raw = map;
  try {
    if (typeof map === 'string') raw = JSON.parse(map);
  } catch (/** @type {any} */ error) {
    throw failure('SOURCEMAP_ERROR', `its source map is not JSON: ${error.message}`, { plugin });
  }
  if (Array.isArray(raw?.sections)) return joinSections(plugin, raw.sections);
  if (typeof raw?.mappings !== 'string' && !Array.isArray(raw?.mappings)) throw failure('SOURCEMAP_ERROR', 'its source map has no "mappings"', { plugin });
  return { sources: raw.sources ?? [], sourcesContent: raw.sourcesContent, sourceRoot: raw.sourceRoot, names: raw.names ?? [], mappings: raw.mappings };
}

/**
 * @param {string} plugin
 * @param {{ offset: { line: number, column: number }, map: unknown }[]} sections
 * @returns {RawMap}
 */
function joinSections(plugin, sections) {
  /** @type {Required<Omit<RawMap, 'sourceRoot'>> & { mappings: Segment[][] }} */
  const joined = { sources: [], sourcesContent: [], names: [], mappings: [] };
  for (const { offset, map } of sections) {
    const part = readMap({ plugin, map });
    decode(part.mappings).forEach((segments, line) => {
      while (joined.mappings.length <= offset.line + line) joined.mappings.push([]);
      const shifts = [line === 0 ? offset.column : 0, joined.sources.length, 0, 0, joined.names.length];
      for (const segment of segments) joined.mappings[offset.line + line].push(segment.map((field, i) => field + shifts[i]));
    });
    joined.sourcesContent.push(...part.sources.map((_, i) => part.sourcesContent?.[i] ?? null));
    joined.sources.push(...part.sources.map(source => (part.sourceRoot && source ? `${part.sourceRoot.replace(/\/$/, '')}/${source}` : source)));
    joined.names = joined.names.concat(part.names);
  }
  return joined;
}

/**
 * Returns one map for several changes in a row. It has the sources of the first.
 * @param {RawMap[]} maps
 * @returns {RawMap & { mappings: string }}
 */
export function collapse(maps) {
  const { mappings, ...rest } = maps.reduce((earlier, later) => trace(later, earlier));
  return { ...rest, mappings: typeof mappings === 'string' ? mappings : encode(mappings) };
}

/**
 * Leads each segment of a map on through the map of the text that it points into.
 * @param {RawMap} later
 * @param {RawMap} earlier
 * @returns {RawMap}
 */
function trace(later, earlier) {
  const origins = decode(earlier.mappings);
  const mappings = decode(later.mappings).map(segments =>
    segments.map(([column, source, line, originalColumn, name]) => {
      const origin = source === 0 ? segmentAt(origins[line] ?? [], originalColumn) : undefined;
      if (!origin || origin.length === 1) return [column];
      const segment = [column, origin[1], origin[2], origin[3]];
      if (origin.length === 5 && origin[0] === originalColumn) segment.push(origin[4]);
      else if (name !== undefined) segment.push(earlier.names.length + name);
      return segment;
    }),
  );
  return { ...earlier, names: earlier.names.concat(later.names), mappings };
}

/**
 * Returns the last segment at or before a column.
 * @param {Segment[]} segments
 * @param {number} column
 * @returns {Segment | undefined}
 */
function segmentAt(segments, column) {
  let [low, high] = [0, segments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (segments[middle][0] <= column) low = middle + 1;
    else high = middle;
  }
  return segments[low - 1];
}

/**
 * Returns the mappings of a text to itself, with a segment for each word and each other sign.
 * @param {string} text
 */
export const identityMappings = text => text.split('\n').map((content, line) => Array.from(content.matchAll(/[\w$]+|\S/g), ({ index }) => [index, 0, line, index]));

const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const digitValues = new Uint8Array(128);
[...digits].forEach((digit, value) => (digitValues[digit.charCodeAt(0)] = value));

/**
 * @param {string | Segment[][]} mappings
 * @returns {Segment[][]}
 */
function decode(mappings) {
  if (typeof mappings !== 'string') return mappings;
  const fields = [0, 0, 0, 0, 0];
  return mappings.split(';').map(line => {
    fields[0] = 0;
    const segments = line.split(',').filter(Boolean).map(text => decodeSegment(text, fields));
    return segments.sort((a, b) => a[0] - b[0]);
  });
}

/**
 * @param {string} text
 * @param {number[]} fields Those of the segment before, to which this one's are added.
 */
function decodeSegment(text, fields) {
  let [count, value, shift] = [0, 0, 0];
  for (let i = 0; i < text.length; i++) {
    const digit = digitValues[text.charCodeAt(i)];
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    fields[count++] += value & 1 ? -(value >>> 1) : value >>> 1;
    value = shift = 0;
  }
  return fields.slice(0, count);
}

/** @param {Segment[][]} lines */
function encode(lines) {
  const fields = [0, 0, 0, 0, 0];
  /** @param {Segment} segment */
  const encodeSegment = segment => {
    let text = '';
    segment.forEach((field, i) => {
      const delta = field - fields[i];
      fields[i] = field;
      let value = delta < 0 ? (-delta << 1) | 1 : delta << 1;
      for (; value > 31; value >>>= 5) text += digits[(value & 31) | 32];
      text += digits[value];
    });
    return text;
  };
  return lines.map(segments => ((fields[0] = 0), segments.map(encodeSegment).join(','))).join(';');
}

/**
 * Returns the code that a transform or renderChunk hook gave, and notes its map.
 * @param {any} result A string, or `{ code, map }`. A `map` of null says that nothing has moved.
 * @param {string} before
 * @param {import('./hooks.mjs').Action} action
 * @param {Step[]} steps
 * @returns {string}
 */
export function applyResult(result, before, action, steps) {
  const { code, map } = typeof result === 'object' ? result : { code: result, map: undefined };
  if (typeof code !== 'string') throw blame(`the code that it returned is ${code === undefined ? 'missing' : `of type ${typeof code}`}, not a string`, action);
  const plugin = action.hook.plugin.name;
  if (map) steps.push({ plugin, map });
  else if (map !== null && code !== before) steps.push({ plugin });
  return code;
}
