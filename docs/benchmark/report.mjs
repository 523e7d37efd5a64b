// Holds the figures of --report against real builds. Usage: node report.mjs ENTRY…
// It runs the command that FEOPACK_FLAT names, or else the one on PATH.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const samples = 20;
const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'report-'));

/** @param {string[]} args */
function build(...args) {
  const command = process.env.FEOPACK_FLAT ?? 'feopack-flat';
  return execFileSync(command, [...args, '--platform', 'node'], { cwd: dir, maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'ignore'] });
}

/** @param {[promised: number, paid: number][]} pairs */
function summarize(pairs) {
  const errors = pairs.map(([promised, paid]) => Math.abs(promised / paid - 1)).sort((a, b) => a - b);
  return [errors[errors.length >> 1], errors[errors.length - 1]].map(error => `${(100 * error).toFixed(1)}%`).join(' | ');
}

console.log('| Library | Median difference | Largest | Minified: median | Largest |\n|---|--:|--:|--:|--:|');
for (const entry of process.argv.slice(2)) {
  build(path.resolve(entry), '-o', 'lib.mjs', '--report', 'report.json');
  /** @type {{ name: string, bytes: number, minifiedBytes: number }[]} */
  const exports = JSON.parse(fs.readFileSync(path.join(dir, 'report.json'), 'utf8')).entries[0].exports;
  /** @type {[number, number][][]} */
  const [plain, minified] = [[], []];
  for (let i = 0; i < samples; i++) {
    const { name, bytes, minifiedBytes } = exports[Math.floor((i * exports.length) / samples)];
    fs.writeFileSync(path.join(dir, 'consumer.mjs'), `export { ${name} } from './lib.mjs';`);
    plain.push([bytes, build('consumer.mjs').length]);
    minified.push([minifiedBytes, build('consumer.mjs', '--minify', '--no-keepNames').length]);
  }
  console.log(`| ${entry} | ${summarize(plain)} | ${summarize(minified)} |`);
}
fs.rmSync(dir, { recursive: true });
