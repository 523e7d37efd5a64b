// Checks the npm package's declarations as a user meets them. It is never run.
import { build, BuildError, defineConfig } from 'feopack-flat';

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
defineConfig({ input: 'a.js', output: { format: 'system' } });
// @ts-expect-error: a misspelt option
defineConfig({ input: 'a.js', minfy: true });
// @ts-expect-error: there are no plugins
await build({ input: 'a.js', plugins: [] });
