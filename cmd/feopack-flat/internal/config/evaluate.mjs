// Runs a config file, and answers with its value or with what it threw.
import fs from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';

const [requestFile, answerFile] = process.argv.splice(2);

/** @type {{ path: string, args: object, code?: string }} `code` is the config, bundled as CommonJS. */
const { path, args, code } = JSON.parse(fs.readFileSync(requestFile, 'utf8'));

/** @returns {Promise<any>} the config file's exports */
async function load() {
  if (code === undefined) return import(pathToFileURL(path).href);
  const module = new Module(path);
  const run = compileFunction(code, ['module', 'exports', 'require', '__filename', '__dirname']);
  run(module, module.exports, createRequire(path), path, dirname(path));
  return module.exports;
}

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

/** @param {any} error */
function describe(error) {
  const file = fs.realpathSync(path);
  const [, line, column] = [pathToFileURL(file).href, file]
    .map(name => /^:(\d+)(?::(\d+))?/.exec(String(error?.stack).split(name)[1] ?? ''))
    .find(Boolean) ?? [];
  return { name: String(error?.name ?? 'Error'), message: String(error?.message ?? error), line: Number(line ?? 0), column: Number(column ?? 1) };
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
