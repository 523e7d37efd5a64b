// Runs a config file, and answers with its value or with what it threw.
import fs from 'node:fs';
import Module, { createRequire, SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';

const [requestFile, answerFile] = process.argv.splice(2);

/** @type {{ path: string, args: object, argv: string[] | null, compiled?: { entry: string, files: Record<string, string> } }} */
const { path, args, argv, compiled } = JSON.parse(fs.readFileSync(requestFile, 'utf8'));
process.argv.push(...(argv ?? []));

const files = compiled?.files ?? {};
/** @type {Map<string, { module: Module, source: string, map: SourceMap }>} */
const loaded = new Map();

/**
 * Runs a compiled file as if it stood in its source's place.
 * @param {string} file
 * @returns {any} its exports
 */
function requireCompiled(file) {
  const known = loaded.get(file);
  if (known) return known.module.exports;
  const map = JSON.parse(files[`${file}.map`]);
  const source = resolve(dirname(file), map.sources[0] ?? path);
  const module = new Module(source);
  loaded.set(file, { module, source, map: new SourceMap(map) });

  const requireFromDisk = createRequire(source);
  /** @param {string} specifier */
  const require = specifier => {
    const sibling = resolve(dirname(file), specifier);
    return Object.hasOwn(files, sibling) ? requireCompiled(sibling) : requireFromDisk(specifier);
  };
  const run = compileFunction(files[file], ['module', 'exports', 'require', '__filename', '__dirname'], { filename: file });
  run(module, module.exports, Object.assign(require, requireFromDisk), source, dirname(source));
  return module.exports;
}

/** @returns {Promise<any>} the config file's exports */
const load = async () => (compiled ? requireCompiled(compiled.entry) : import(pathToFileURL(path).href));

/**
 * Spells what JSON cannot. Of a plugin only the name matters, and the rest may be circular.
 * @param {string} key
 * @param {unknown} value
 */
function encode(key, value) {
  if (value instanceof RegExp) return { $regexp: value.source, flags: value.flags };
  if (typeof value === 'function') return { $function: true };
  if (key !== 'plugins' || typeof value !== 'object') return value;
  return [value].flat(Infinity).map((/** @type {any} */ plugin) => plugin && { name: plugin.name });
}

/**
 * Returns the first place in the config that a stack leads to.
 * @param {string} stack
 * @returns {{ line: number, column: number } | undefined}
 */
function locate(stack) {
  /** @param {string} name */
  const placeIn = name => {
    const match = /^:(\d+)(?::(\d+))?/.exec(stack.split(name)[1] ?? '');
    return match ? { line: Number(match[1]), column: Number(match[2] ?? 1) } : undefined;
  };
  const config = fs.realpathSync(path);
  for (const [file, { source, map }] of loaded) {
    const place = source === config && placeIn(file);
    const entry = place && map.findEntry(place.line - 1, place.column - 1);
    if (entry && 'originalLine' in entry) return { line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  }
  return placeIn(pathToFileURL(config).href) ?? placeIn(config);
}

/** @param {any} error */
function describe(error) {
  return { name: String(error?.name ?? 'Error'), message: String(error?.message ?? error), ...locate(String(error?.stack)) };
}

let answer;
try {
  let config = await (await load()).default;
  if (config?.__esModule) config = await config.default;
  if (typeof config === 'function') config = await config(args);
  answer = JSON.stringify({ config: Array.isArray(config) ? await Promise.all(config) : config }, encode);
} catch (error) {
  answer = JSON.stringify({ thrown: describe(error) });
}
fs.writeFileSync(answerFile, answer);

// A timer or a server that the config started must not hold up the build.
process.stdout.write('', () => process.stderr.write('', () => process.exit(0)));
