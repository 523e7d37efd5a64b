// Cross-builds a release: node npm/scripts/release.mjs [DIR [PLATFORM-ARCH...]]
//
// DIR, by default npm/release, receives a binary and a package for each
// platform, the main package, which depends on those, and their checksums.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { binaryName, platformPackage } from '../binary.cjs';
import { compile, goName, licences, manifest, packageDir } from './compile.mjs';

const targets = ['linux', 'darwin', 'win32'].flatMap(platform => ['x64', 'arm64'].map(arch => ({ platform, arch })));
const chosen = process.argv.slice(3);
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
 * Packs a folder, with the licences.
 * @param {string} stage the folder
 * @param {object} fields its package.json
 * @param {string} name the tarball's name in the release
 */
function pack(stage, fields, name) {
  fs.copyFileSync(join(work, 'LICENSE'), join(stage, 'LICENSE'));
  fs.writeFileSync(join(stage, 'package.json'), `${JSON.stringify(fields, null, 2)}\n`);
  const tarball = execSync('npm pack --loglevel=error', { cwd: stage, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  deliver(join(stage, tarball.trim()), name);
}

/**
 * Delivers a platform's binary, and the package that holds it. npm installs that on no other platform.
 * @param {typeof targets[number]} target
 */
function releasePlatform({ platform, arch }) {
  const stage = fs.mkdtempSync(join(work, 'platform-'));
  const binary = compile(stage, platform, arch);
  const name = `${stem}-${goName(platform)}-${goName(arch)}`;
  deliver(binary, name + extname(binary));
  const fields = {
    name: platformPackage(platform, arch),
    version: manifest.version,
    description: `The binary of ${manifest.name} for ${platform}-${arch}`,
    license: manifest.license,
    os: [platform],
    cpu: [arch],
    // npm gives a command its run bit, which a package that was made on Windows would lack.
    bin: { [`${manifest.name}-native`]: binaryName(platform, arch) },
    preferUnplugged: true, // Yarn cannot run a binary from inside an archive.
  };
  pack(stage, fields, `${name}.tgz`);
}

/** Delivers the package that users install. It holds no binary. */
function releaseMain() {
  const stage = fs.mkdtempSync(join(work, 'main-'));
  const files = manifest.files.filter((/** @type {string} */ file) => file !== 'native/');
  for (const file of [...files, 'README.md']) fs.cpSync(join(packageDir, file), join(stage, file), { recursive: true });
  const platforms = Object.fromEntries(targets.map(({ platform, arch }) => [platformPackage(platform, arch), manifest.version]));
  const optionalDependencies = { ...platforms, ...manifest.optionalDependencies };
  pack(stage, { ...manifest, files, scripts: undefined, devDependencies: undefined, optionalDependencies }, `${stem}.tgz`);
}

try {
  const names = targets.map(({ platform, arch }) => `${platform}-${arch}`);
  const unknown = chosen.find(name => !names.includes(name));
  if (unknown) throw new Error(`there is no platform ${unknown}; there are ${names.join(', ')}`);
  fs.mkdirSync(outDir, { recursive: true });
  fs.writeFileSync(join(work, 'LICENSE'), licences());
  deliver(join(work, 'LICENSE'), 'LICENSE');
  targets.filter((_, i) => chosen.length === 0 || chosen.includes(names[i])).forEach(releasePlatform);
  releaseMain();
  fs.writeFileSync(join(outDir, 'SHA256SUMS'), checksums.join(''));
} finally {
  fs.rmSync(work, { recursive: true, force: true });
}
