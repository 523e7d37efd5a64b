// The objects by which hooks know chunks, made from the binary's descriptions.
import { split } from './connection.mjs';
import { SourceMap } from './sourcemap.mjs';
import { defineLazy } from './util.mjs';

/** @import { OutputChunk, PreRenderedChunk, RenderedChunk, RenderedModule } from 'feopack-flat' */
/** @import { Graph } from './graph.mjs' */

/**
 * @typedef {Omit<PreRenderedChunk, 'type' | 'isImplicitEntry'>} ChunkOutline
 * @typedef {ChunkOutline & Pick<RenderedChunk, 'fileName' | 'imports' | 'importedBindings' | 'dynamicImports'>} NamedChunk
 * @typedef {{ size: number, renderedExports?: string[], removedExports?: string[] }} ModuleText
 */

/**
 * @param {ChunkOutline} outline
 * @param {Graph} graph
 * @returns {PreRenderedChunk}
 */
export function preRendered({ name, facadeModuleId, isEntry, isDynamicEntry, moduleIds, exports }, graph) {
  const facade = graph.modules.get(facadeModuleId ?? '');
  const isImplicitEntry = isEntry && facade !== undefined && facade.loadedAfter.length > 0 && !facade.isEntry;
  // The binary takes each preserved module for an entry.
  return { type: 'chunk', name, facadeModuleId, isEntry: isEntry && (facade?.isEntry ?? true), isDynamicEntry, isImplicitEntry, moduleIds, exports };
}

/**
 * Returns the chunks as they are once they have names. Their modules' texts come later.
 * @param {NamedChunk[]} described
 * @param {Graph} graph
 * @returns {RenderedChunk[]}
 */
export function named(described, graph) {
  const fileOfFacade = new Map(described.map(chunk => [chunk.facadeModuleId, chunk.fileName]));
  return described.map(({ fileName, imports, importedBindings, dynamicImports, ...outline }) => {
    const later = outline.moduleIds.flatMap(id => graph.modules.get(id)?.loadedBefore ?? []);
    const implicitlyLoadedBefore = later.flatMap(({ id }) => fileOfFacade.get(id) ?? []);
    return { ...preRendered(outline, graph), fileName, imports, importedBindings, dynamicImports, implicitlyLoadedBefore, referencedFiles: [], modules: {} };
  });
}

/**
 * Fills in a chunk's `modules`. Few plugins read their code, so it stays bytes until one does.
 * @param {RenderedChunk} chunk
 * @param {ModuleText[]} modules
 * @param {Buffer} texts
 * @param {Graph} graph
 */
export function addModules(chunk, modules, texts, graph) {
  split(texts, modules.map(({ size }) => size)).forEach((text, i) => {
    const { renderedExports = [], removedExports = [] } = modules[i];
    const module = graph.modules.get(chunk.moduleIds[i]);
    const rendered = /** @type {RenderedModule} */ ({ renderedExports, removedExports });
    defineLazy(rendered, 'code', () => text.toString().trim() || null);
    defineLazy(rendered, 'renderedLength', () => rendered.code?.length ?? 0);
    defineLazy(rendered, 'originalLength', () => (module?.originalCode ?? module?.read() ?? '').length);
    chunk.modules[chunk.moduleIds[i]] = rendered;
  });
}

/**
 * Returns a chunk as it is in the end, when hashes have taken their placeholders' place.
 * @param {RenderedChunk} chunk
 * @param {(preliminary: string) => string} finalName
 * @param {{ code: Buffer, map: Buffer | undefined, sourcemapFileName: string | null }} output
 * @returns {OutputChunk}
 */
export function finished(chunk, finalName, { code, map, sourcemapFileName }) {
  const result = {
    ...chunk,
    fileName: finalName(chunk.fileName),
    preliminaryFileName: chunk.fileName,
    sourcemapFileName,
    imports: chunk.imports.map(finalName),
    importedBindings: Object.fromEntries(Object.entries(chunk.importedBindings).map(([file, names]) => [finalName(file), names])),
    dynamicImports: chunk.dynamicImports.map(finalName),
    implicitlyLoadedBefore: chunk.implicitlyLoadedBefore.map(finalName),
    referencedFiles: chunk.referencedFiles.map(finalName),
  };
  defineLazy(result, 'code', () => code.toString());
  defineLazy(result, 'map', () => (map ? new SourceMap({ names: [], ...JSON.parse(map.toString()) }) : null));
  return /** @type {OutputChunk} */ (result);
}
