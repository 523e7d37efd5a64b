// Cross-builds a release: node npm/scripts/release.mjs [DIR]
//
// DIR, by default npm/release, receives a binary and a package for each
// platform, one package that holds all the binaries, and their checksums.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { binaryName } from '../binary.cjs';
import { compile, goName, licences, manifest, packageDir } from './compile.mjs';

const targets = ['linux', 'darwin', 'win32'].flatMap(platform => ['x64', 'arm64'].map(arch => ({ platform, arch })));
const stem = `${manifest.name}-${manifest.version}`;
const outDir = resolve(process.argv[2] ?? join(packageDir, 'release'));
const work = fs.mkdtempSync(join(tmpdir(), 'feopack-flat-release-'));
const checksums = /** @type {string[]} */ ([]);

/**
 * @param {string} file
 * @param {string} name its name in the release
 */
function deliver(file, name) {
  fs.copyFileSync(file, join(outDir, name));
  checksums.push(`${createHash('sha256').update(fs.readFileSync(file)).digest('hex')}  ${name}\n`);
  console.log(name);
}

/**
 * Packs the package with the binaries of some targets. npm refuses to install it on any other.
 * @param {typeof targets} included
 * @param {string} name the tarball's name in the release
 */
function pack(included, name) {
  const stage = fs.mkdtempSync(join(work, 'package-'));
  for (const file of [...manifest.files, 'README.md']) {
    if (file !== 'native/') fs.cpSync(join(packageDir, file), join(stage, file), { recursive: true });
  }
  fs.copyFileSync(join(work, 'LICENSE'), join(stage, 'LICENSE'));
  for (const { platform, arch } of included) {
    fs.cpSync(join(work, binaryName(platform, arch)), join(stage, binaryName(platform, arch)));
  }
  const os = [...new Set(included.map(target => target.platform))];
  const cpu = [...new Set(included.map(target => target.arch))];
  fs.writeFileSync(join(stage, 'package.json'), `${JSON.stringify({ ...manifest, scripts: undefined, os, cpu }, null, 2)}\n`);
  execSync('npm pack --loglevel=error', { cwd: stage, stdio: ['ignore', 'ignore', 'inherit'] });
  deliver(join(stage, `${stem}.tgz`), name);
}

try {
  fs.mkdirSync(outDir, { recursive: true });
  fs.writeFileSync(join(work, 'LICENSE'), licences());
  deliver(join(work, 'LICENSE'), 'LICENSE');
  for (const target of targets) {
    const binary = compile(work, target.platform, target.arch);
    const name = `${stem}-${goName(target.platform)}-${goName(target.arch)}`;
    deliver(binary, name + extname(binary));
    pack([target], `${name}.tgz`);
  }
  pack(targets, `${stem}.tgz`);
  fs.writeFileSync(join(outDir, 'SHA256SUMS'), checksums.join(''));
} finally {
  fs.rmSync(work, { recursive: true, force: true });
}
