// Prints the gzip size of whole libraries, minified by feopack-flat and by its peers.
// Usage: npm install && node size.js
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { binary, installed, work } from './common.js';

const libraries = { three: 'three/src/Three.js', 'lodash-es': 'lodash-es/lodash.js', zod: 'zod/index.js', effect: 'effect/dist/index.js' };
const file = path.join(work, 'library.js');

/** @type {Record<string, (entry: string) => string[]>} */
const bundlers = {
  '`--minify`': entry => [binary, entry, '-o', file, '--platform=node', '--inlineDynamicImports', '--minify'],
  'and `--no-keepNames`': entry => [binary, entry, '-o', file, '--platform=node', '--inlineDynamicImports', '--minify', '--no-keepNames'],
  Rolldown: entry => [installed('.bin/rolldown'), entry, '--file', file, '--platform', 'node', '--minify'],
  esbuild: entry => [installed('.bin/esbuild'), entry, '--bundle', `--outfile=${file}`, '--format=esm', '--platform=node', '--minify'],
  Bun: entry => [installed('.bin/bun'), 'build', entry, `--outfile=${file}`, '--target=node', '--minify'],
};

/** @param {string[]} command */
function sizeAfter([program, ...args]) {
  execFileSync(program, args, { stdio: 'ignore' });
  const code = fs.readFileSync(file, 'utf8').replace(/\/\*\s*[#@]__(PURE|NO_SIDE_EFFECTS)__\s*\*\/ ?/g, '');
  return gzipSync(code, { level: 9 }).length.toLocaleString('en');
}

console.log(`| Library | ${Object.keys(bundlers).join(' | ')} |\n|---${'|--:'.repeat(Object.keys(bundlers).length)}|`);
for (const [name, entry] of Object.entries(libraries)) {
  console.log(`| ${name} | ${Object.values(bundlers).map(command => sizeAfter(command(installed(entry)))).join(' | ')} |`);
}
