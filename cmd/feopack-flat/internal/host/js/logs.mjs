// Rollup's log and error objects, and their way to and from the binary's messages.
import { shown } from './util.mjs';

/** @import { Message, RollupError, RollupLog } from 'feopack-flat' */

/**
 * @typedef {Message & Pick<RollupLog, 'code' | 'id' | 'ids' | 'binding' | 'exporter' | 'names'>} Problem An error or a warning of the binary's.
 * @typedef {number | { line: number, column: number }} Position
 * @typedef {RollupLog | string | (() => RollupLog | string)} LogInput
 */

/** @type {WeakMap<object, { text: string, messages: Message[] }>} What the binary said, for the logs and errors that came from it. */
const originals = new WeakMap();

/**
 * Returns a copy of a log that a plugin or a config gave, as an object.
 * @param {LogInput} log
 * @returns {RollupLog}
 */
export function toLog(log) {
  if (typeof log === 'function') return toLog(log());
  return typeof log === 'object' && log !== null ? log : { message: String(log) };
}

/**
 * Starts a log's message with its plugin and place, once.
 * @template {RollupLog} T
 * @param {T} log
 * @param {string} cwd
 */
export function addPrefix(log, cwd) {
  const id = log.loc?.file ?? log.id;
  if (log.originalMessage !== undefined || !(log.plugin || log.loc)) return log;
  const plugin = log.plugin ? `[plugin ${log.plugin}] ` : '';
  const position = log.loc ? ` (${log.loc.line}:${log.loc.column})` : '';
  log.originalMessage = log.message;
  log.message = `${plugin}${typeof id === 'string' ? `${shown(id, cwd)}${position}: ` : ''}${log.message}`;
  return log;
}

/**
 * Returns the error for a log. An error stays the same object, so that its class and fields reach the caller.
 * @param {LogInput} input
 * @param {string} [cwd]
 * @returns {Error & RollupError}
 */
export function toError(input, cwd = process.cwd()) {
  const log = toLog(input);
  if (log instanceof Error) return log;
  const error = Object.assign(new Error(addPrefix(log, cwd).message), log);
  Object.defineProperty(error, 'name', { value: 'RollupError', enumerable: false, writable: true });
  const original = originals.get(log);
  if (original) originals.set(error, original);
  return error;
}

/**
 * @param {string} code
 * @param {string} message
 * @param {Partial<RollupLog>} [details]
 */
export const failure = (code, message, details) => toError({ code, message, ...details });

/**
 * Marks a log as a plugin's. A code of its own moves to `pluginCode`.
 * @template {RollupLog} T
 * @param {T} log
 * @param {string} code
 * @param {string} plugin
 */
export function attribute(log, code, plugin) {
  if (log.code && !String(log.code).startsWith('PLUGIN_')) log.pluginCode ??= log.code;
  // Some errors, such as a DOMException, have a getter for their code.
  Object.defineProperty(log, 'code', { value: code, enumerable: true, configurable: true, writable: true });
  log.plugin = plugin;
  return log;
}

/**
 * Gives a log a place in a module's code, and a frame that shows it.
 * @param {RollupLog} log
 * @param {Position} position An offset, or a line from 1 and a column from 0.
 * @param {string} code
 * @param {string} id
 */
export function locate(log, position, code, id) {
  if (typeof position === 'number') {
    const lines = code.slice(0, position).split('\n');
    log.pos = position;
    position = { line: lines.length, column: lines[lines.length - 1].length };
  }
  log.loc = { file: id, line: position.line, column: position.column };
  log.frame ??= frame(code.split('\n', position.line)[position.line - 1] ?? '', position);
}

/**
 * Returns the offset of a line, counted from 1, and a column, counted from 0.
 * @param {string} code
 * @param {{ line: number, column: number }} position
 */
export function offsetOf(code, { line, column }) {
  const breaks = /\r\n|[\n\r\u2028\u2029]/g;
  for (let passed = 1; passed < line; passed++) breaks.test(code);
  return breaks.lastIndex + column;
}

/**
 * Shows a place as the binary does.
 * @param {string} text
 * @param {{ line: number, column: number }} position
 */
function frame(text, { line, column }) {
  const margin = 80; // A minified line must not flood the terminal.
  const before = text.slice(Math.max(0, column - margin), column);
  const after = text.slice(column, column + margin).trimEnd();
  return `  ${line} | ${before}${after}\n  ${' '.repeat(String(line).length)} | ${before.replace(/[^\t]/gu, ' ')}^`;
}

/**
 * Many configs know these warnings by Rollup's words and not by their code, so the message starts with those.
 * @type {Record<string, (log: RollupLog, cwd: string) => string>}
 */
const openings = {
  CIRCULAR_DEPENDENCY: ({ ids = [] }, cwd) => `Circular dependency: ${ids.map(id => shown(id, cwd)).join(' -> ')}`,
  EMPTY_BUNDLE: () => 'Generated an empty chunk',
  EVAL: () => 'Use of eval',
  THIS_IS_UNDEFINED: () => `The 'this' keyword is equivalent to 'undefined'`,
};

/**
 * Returns the log for one or more of the binary's problems. It describes the first.
 * @param {Problem[]} problems
 * @param {string} cwd
 * @param {(id: string) => string | null | undefined} codeOf
 */
export function fromProblems(problems, cwd, codeOf) {
  const [{ severity, text, path, line, column = 1, frame: excerpt, notes = [], ...details }] = problems;
  /** @type {RollupLog} */
  const log = { code: severity === 'error' ? 'BUILD_ERROR' : 'BUILD_WARNING', ...details, message: [text, ...notes].join('\n') };
  if (line) {
    log.loc = { file: log.id ?? path, line, column: column - 1 };
    log.frame = excerpt;
    const code = log.id && codeOf(log.id);
    if (code) log.pos = offsetOf(code, log.loc);
  } else if (path) {
    log.message = `${path}: ${log.message}`;
  }
  const opening = openings[log.code ?? '']?.(log, cwd);
  if (opening && severity === 'warning') log.message = log.originalMessage = `${opening}\n${addPrefix(log, cwd).message}`;
  originals.set(log, { text: addPrefix(log, cwd).message, messages: problems.map(messageIn) });
  return log;
}

/**
 * @param {Problem} problem
 * @returns {Message}
 */
function messageIn(problem) {
  const keys = ['severity', 'text', 'path', 'line', 'column', 'frame', 'notes'];
  return /** @type {any} */ (Object.fromEntries(Object.entries(problem).filter(([key]) => keys.includes(key))));
}

/**
 * Returns a log, or anything that was thrown, as the command prints it and as `build` reports it.
 * @param {any} thrown
 * @param {string} severity
 * @param {string} cwd
 * @returns {Message[]}
 */
export function toMessages(thrown, severity, cwd) {
  const log = toLog(thrown);
  const original = originals.get(log);
  if (original?.text === log.message) {
    const cause = log.plugin ? [`this is the code that the plugin ${log.plugin} returned from ${log.hook}`] : [];
    return original.messages.map(({ notes = [], ...message }) => withNotes({ ...message, severity: /** @type {any} */ (severity) }, [...notes, ...cause]));
  }

  const said = log.originalMessage !== undefined && log.message.endsWith(log.originalMessage) ? log.originalMessage : log.message;
  const [summary, ...notes] = String(said).trimEnd().split('\n');
  const source = log.plugin ? `plugin ${log.plugin}${log.hook ? `, in ${log.hook}` : ''}: ` : '';
  /** @type {Message} */
  const message = { severity: /** @type {any} */ (severity), text: source + summary };
  const id = log.loc?.file ?? log.id;
  if (typeof id === 'string') message.path = shown(id, cwd);
  if (message.path && log.loc && Number.isInteger(log.loc.line)) Object.assign(message, { line: log.loc.line, column: (log.loc.column | 0) + 1 });
  if (typeof log.frame === 'string' && log.frame.trim()) message.frame = log.frame.replace(/^\n+|\s+$/g, '');
  return [withNotes(message, [...notes, ...stackOf(log)])];
}

/**
 * @param {Message} message
 * @param {string[]} notes
 */
const withNotes = (message, notes) => (notes.length > 0 ? { ...message, notes } : message);

/**
 * Returns the top of the stack of an error that looks like a bug in a plugin or a config.
 * @param {RollupLog} log
 */
function stackOf(log) {
  if (!(log instanceof TypeError || log instanceof ReferenceError || log instanceof RangeError)) return [];
  const frames = String(log.stack).match(/^ +at .*/gm) ?? [];
  return frames.filter(line => !/node:internal|feopack-flat-host/.test(line)).slice(0, 3).map(line => line.trim());
}
