// The hooks that write single expressions of a module: import.meta, the URLs of files, and import().
import { posix } from 'node:path';

/** @import { InternalModuleFormat, RenderedChunk } from 'feopack-flat' */
/** @import { FileEmitter } from './files.mjs' */
/** @import { Graph } from './graph.mjs' */
/** @import { PluginDriver } from './hooks.mjs' */
/** @typedef {{ driver: PluginDriver, graph: Graph, files: FileEmitter, chunks: RenderedChunk[], format: InternalModuleFormat }} View What they need of an output. */

/**
 * Returns the code for a use of import.meta, or the file whose URL it stands for. With neither it is left to the format.
 * @param {View} view
 * @param {{ chunk: number, moduleId: string, property: string }} site
 */
export function importMeta({ driver, graph, files, chunks, format }, { chunk: index, moduleId, property }) {
  const chunk = chunks[index];
  const place = { attributes: graph.find(moduleId)?.attributes ?? {}, chunkId: chunk.fileName, format, moduleId };
  const [, asObject, referenceId] = /^ROLLUP_FILE_URL_(OBJ_)?(.+)/.exec(property) ?? [];
  if (!referenceId) return { code: driver.firstAtOnce('resolveImportMeta', [property || null, place], moduleId) };

  const fileName = files.fileNameOf(referenceId);
  if (!chunk.referencedFiles.includes(fileName)) chunk.referencedFiles.push(fileName);
  const code = driver.firstAtOnce('resolveFileUrl', [{ ...place, fileName, referenceId, relativePath: wayTo(fileName, chunk) }], moduleId);
  return { code, fileName, asObject: Boolean(asObject) };
}

/**
 * Returns the text around the specifier of an import(), or null.
 * @param {View} view
 * @param {{ chunk: number, moduleId: string, targetModuleId: string | null, targetChunk: number }} site
 */
export function dynamicImport({ driver, graph, chunks, format }, { chunk: index, moduleId, targetModuleId, targetChunk: targetIndex }) {
  const [chunk, targetChunk = null] = [chunks[index], chunks[targetIndex]];
  /** @param {string} fileName */
  const describe = fileName => {
    const other = chunks.find(each => each.fileName === fileName);
    const path = other ? wayTo(fileName, chunk).replace(/^(?!\.\.\/)/, './') : fileName;
    return { type: other ? 'internal' : 'external', fileName, resolvedImportPath: JSON.stringify(path), ...(other && { chunk: other }) };
  };
  const site = {
    customResolution: null, format, moduleId, targetModuleId, chunk, targetChunk,
    getTargetChunkImports: () => targetChunk?.imports.map(describe) ?? null,
    targetModuleAttributes: graph.find(targetModuleId ?? '')?.attributes ?? {},
  };
  return driver.firstAtOnce('renderDynamicImport', [site], moduleId) ?? null;
}

/**
 * @param {string} fileName
 * @param {RenderedChunk} from
 */
const wayTo = (fileName, from) => posix.relative(posix.dirname(`/${from.fileName}`), `/${fileName}`);
