// Checks the npm package's declarations as a user meets them. It is never run.
import { build, BuildError, defineConfig, rollup, watch, type Plugin } from 'feopack-flat';

const config = defineConfig({
  input: { lib: 'src/index.ts' },
  external: ['react', /^lodash/],
  output: [{ dir: 'dist' }, { file: 'dist/lib.js', format: 'umd', name: 'Lib', minify: true, define: { DEBUG: false } }],
});
defineConfig(flags => ({ input: 'src/index.ts', minify: flags.configRelease === true, output: { format: 'cjs' } }));
await build({ ...defineConfig({ library: true, clean: true, output: { sourcemap: true } }), cwd: 'packages/geo' });

try {
  const { outputs, warnings } = await build({ ...config, write: false, report: true });
  outputs[0].text satisfies string;
  warnings[0].line satisfies number | undefined;
} catch (error) {
  if (error instanceof BuildError) error.errors[0].text satisfies string;
}

// @ts-expect-error: not a format
defineConfig({ input: 'a.js', output: { format: 'sytem' } });
// @ts-expect-error: a misspelt option
defineConfig({ input: 'a.js', minfy: true });

const plugin: Plugin = {
  name: 'version',
  transform: {
    filter: { id: '**/*.js' },
    handler(code, id) {
      this.warn(id, code.indexOf('VERSION'));
      return { code, map: this.getCombinedSourcemap() };
    },
  },
  generateBundle(_, files) {
    this.emitFile({ type: 'asset', fileName: 'files.txt', source: Object.keys(files).join() });
  },
};
const bundle = await rollup({ input: 'a.js', plugins: [plugin, false, [{ name: 'inline', load: id => id.toUpperCase() }]] });
(await bundle.generate({ format: 'system', banner: chunk => chunk.name })).output[0].code satisfies string;
watch({ input: 'a.js', watch: { skipWrite: true } }).on('event', event => event.code === 'BUNDLE_END' && event.result.close());
// @ts-expect-error: a hook's result has a type
await build({ input: 'a.js', plugins: [{ name: 'bad', load: () => 42 }] });
