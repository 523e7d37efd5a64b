// The chain of renderChunk hooks.
import { applyResult, collapse, readMap } from './sourcemap.mjs';

/** @import { PluginDriver } from './hooks.mjs' */
/** @import { Step } from './sourcemap.mjs' */

/**
 * Returns what the hooks make of a chunk's code, or nothing if they leave it as it is.
 * @param {PluginDriver} driver
 * @param {string} before
 * @param {unknown[]} args Those that follow the code.
 */
export async function renderChunk(driver, before, args) {
  /** @type {Step[]} */
  const steps = [];
  let code = before;
  for (const hook of driver.hooks('renderChunk')) {
    if (hook.acceptsCode?.(code) === false) continue;
    const result = await driver.call(hook, [code, ...args]);
    if (result !== null && result !== undefined) code = applyResult(result, code, { hook, id: undefined }, steps);
  }
  return code === before ? undefined : { code: withoutRepeatedDirectives(code.endsWith('\n') ? code : `${code}\n`), steps };
}

/**
 * Returns the JSON of the map from the last change back to the chunk, whatever the hooks call that.
 * @param {Step[]} steps
 * @param {string} fileName
 */
export function mapOfSteps(steps, fileName) {
  const { sources, names, mappings } = collapse(steps.map(readMap));
  return JSON.stringify({ version: 3, sources: [fileName, ...sources.slice(1)], names, mappings });
}

/**
 * Rollup drops a directive such as "use client", so plugins put it back. Here it is there already.
 * Nothing moves when a repeat is taken out of a line of its own.
 * @param {string} code
 */
function withoutRepeatedDirectives(code) {
  const seen = new Set();
  const prologue = /(#!.*|\s+|\/\/.*|\/\*[^]*?\*\/)|(["'])(use [\w -]+)\2;?$/gmy;
  return code.replace(prologue, (text, gap, _quote, directive) => (gap || (!seen.has(directive) && seen.add(directive)) ? text : ''));
}
