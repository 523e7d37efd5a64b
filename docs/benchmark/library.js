// Times the whole build of one package beside tsdown: zod's sources, as es and cjs, with source maps and declarations.
// Both use the TypeScript that is installed here. Usage: npm install && node library.js [ROUNDS]
import fs from 'node:fs';
import path from 'node:path';
import { binary, compare, installed, machine, work } from './common.js';

const rounds = Number(process.argv[2] ?? 5);
const entries = ['index', 'mini/index'];

/**
 * @param {string} name
 * @param {object} value
 */
const writeJSON = (name, value) => fs.writeFileSync(path.join(work, name), JSON.stringify(value));

/** @param {string} entry */
const targets = entry => ({
  import: { types: `./out/${entry}.d.mts`, default: `./out/${entry}.mjs` },
  require: { types: `./out/${entry}.d.cts`, default: `./out/${entry}.cjs` },
});

fs.cpSync(installed('zod/src'), path.join(work, 'src'), { recursive: true, filter: file => !['tests', 'benchmarks', 'v3'].includes(path.basename(file)) });
fs.symlinkSync(installed(''), path.join(work, 'node_modules'), 'junction');
writeJSON('package.json', {
  name: 'schemas',
  type: 'module',
  exports: Object.fromEntries(entries.map(entry => [`./${entry}`.replace('/index', ''), targets(entry)])),
});
writeJSON('tsconfig.json', {
  compilerOptions: { strict: true, target: 'es2022', module: 'esnext', moduleResolution: 'bundler', skipLibCheck: true, types: [] },
  include: ['src'],
});
writeJSON('tsdown.config.json', {
  entry: entries.map(entry => `src/${entry}.ts`), outDir: 'out', format: ['esm', 'cjs'], fixedExtension: true, dts: true, sourcemap: true, report: false,
});

/** Throws unless a build has made every file. */
function check() {
  for (const file of entries.flatMap(entry => Object.values(targets(entry))).flatMap(Object.values)) fs.accessSync(path.join(work, file));
}

const [ours, theirs] = compare([[binary, '--library', '--sourcemap'], [installed('.bin/tsdown')]], rounds, check);
console.log(`${machine}; the median of ${rounds} runs\n`);
console.log('| Workload | feopack-flat | tsdown | Lead |\n|---|---|---|---|');
console.log(`| zod as a library | ${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${(theirs / ours).toFixed(1)}× |`);
