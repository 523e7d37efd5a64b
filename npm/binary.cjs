'use strict';
const { existsSync } = require('node:fs');
const { join, resolve } = require('node:path');
const manifest = require('./package.json');

/**
 * Returns where a package keeps a platform's binary, relative to its root.
 * @param {string} platform as in `process.platform`
 * @param {string} arch as in `process.arch`
 */
function binaryName(platform, arch) {
  return `native/${platform}-${arch}/feopack-flat${platform === 'win32' ? '.exe' : ''}`;
}

/**
 * Returns the name of the package that holds a platform's binary.
 * @param {string} platform as in `process.platform`
 * @param {string} arch as in `process.arch`
 */
function platformPackage(platform, arch) {
  return `@${manifest.name}/${platform}-${arch}`;
}

/** Returns the binary that FEOPACK_FLAT_BINARY names, else the one that `npm pack` put here, else that of the platform's package. */
function findBinary() {
  const chosen = process.env.FEOPACK_FLAT_BINARY;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`FEOPACK_FLAT_BINARY names ${chosen}, which does not exist`);
    return resolve(chosen);
  }
  const file = binaryName(process.platform, process.arch);
  const own = join(__dirname, file);
  return existsSync(own) ? own : join(findPlatformPackage(), file);
}

/** Returns the folder of this platform's package. */
function findPlatformPackage() {
  const name = platformPackage(process.platform, process.arch);
  if (!(name in (/** @type {{ optionalDependencies?: object }} */ (manifest).optionalDependencies ?? {}))) {
    throw new Error(`this copy of feopack-flat has no binary for ${process.platform}-${process.arch}\n  build one with Go, and name it in FEOPACK_FLAT_BINARY`);
  }
  let path;
  try {
    path = require.resolve(`${name}/package.json`);
  } catch {
    throw new Error(
      `the package ${name}, which holds the binary of feopack-flat, is not installed\n` +
        '  install again without --omit=optional; if node_modules or the lock file comes from another platform, remove it first',
    );
  }
  // The two talk a protocol that changes from version to version.
  const { version } = require(path);
  if (version !== manifest.version) throw new Error(`feopack-flat is ${manifest.version}, but ${name} is ${version}\n  install both again`);
  return join(path, '..');
}

module.exports = { binaryName, findBinary, platformPackage };
