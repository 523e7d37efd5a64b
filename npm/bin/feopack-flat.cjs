#!/usr/bin/env node
'use strict';
const { spawn } = require('node:child_process');
const { join } = require('node:path');
const { findBinary } = require('../binary.cjs');

/** @param {Error} error */
function fail(error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}

try {
  // Plugins that parse need acorn, which is this package's dependency.
  const env = { ...process.env, FEOPACK_FLAT_PACKAGE: join(__dirname, '..') };
  const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit', env });
  child.on('error', fail);
  child.on('exit', code => process.exit(code ?? 1));
  // Outlive the binary, which cleans up after a signal. Windows sends Ctrl-C to
  // both processes itself, and there kill() would leave no time for that.
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
} catch (error) {
  fail(/** @type {Error} */ (error));
}
