'use strict';
const { existsSync } = require('node:fs');
const { join } = require('node:path');

/**
 * Returns where the package keeps a platform's binary, relative to its root.
 * @param {string} platform as in `process.platform`
 * @param {string} arch as in `process.arch`
 */
function binaryName(platform, arch) {
  return join('native', `${platform}-${arch}`, platform === 'win32' ? 'feopack-flat.exe' : 'feopack-flat');
}

/** Returns the path of this platform's binary. */
function findBinary() {
  const path = join(__dirname, binaryName(process.platform, process.arch));
  if (existsSync(path)) return path;
  throw new Error(`this copy of feopack-flat has no binary for ${process.platform}-${process.arch}; install the package that was made for it`);
}

module.exports = { binaryName, findBinary };
