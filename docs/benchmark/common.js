// Builds the command into a scratch folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
export const work = fs.mkdtempSync(path.join(os.tmpdir(), 'feopack-flat-benchmark-'));
export const binary = path.join(work, 'feopack-flat');
process.on('exit', () => fs.rmSync(work, { recursive: true }));
execFileSync('go', ['build', '-o', binary, '../../cmd/feopack-flat'], { cwd: here, stdio: 'inherit' });

/** @param {string} file */
export const installed = file => path.join(here, 'node_modules', file);

/** @param {number[]} samples */
export const median = samples => samples.sort((a, b) => a - b)[samples.length >> 1];
