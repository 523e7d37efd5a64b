import { readFileSync } from 'node:fs';

const { name, version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));
const shared = { sourcemap: true, banner: `/*! ${name} ${version} */` };

/** @type {import('feopack-flat').Config} */
export default {
  input: 'src/index.ts',
  define: { VERSION: JSON.stringify(version) },
  output: [
    { ...shared, file: 'dist/timespan.mjs', format: 'es' },
    { ...shared, file: 'dist/timespan.cjs', format: 'cjs' },
    { ...shared, file: 'dist/timespan.min.js', format: 'umd', name: 'Timespan', minify: true },
  ],
};
