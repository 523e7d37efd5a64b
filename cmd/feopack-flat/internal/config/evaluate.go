package config

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/node"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// evaluate has Node run the config at path, and gives f its value.
func (l Loader) evaluate(ctx context.Context, f *File, path string) error {
	if !node.Installed() {
		return f.failure("this config needs Node.js to run, and node is not on PATH", "a config in feopack.config.json needs no Node.js")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	request := map[string]any{"path": path, "args": l.Args, "argv": l.Argv}
	isCompiled := l.AsCommonJS || strings.HasSuffix(strings.ToLower(path), "ts")
	if isCompiled {
		request["compiled"], err = compile(ctx, path, hoist.FormatCJS)
		if err != nil { // CommonJS has no top-level await.
			request["compiled"], err = compile(ctx, path, hoist.FormatES)
		}
		if err != nil {
			return err
		}
	}
	text, exitCode, err := l.Evaluate(ctx, request)
	if err != nil {
		return err
	}
	if text == nil {
		return f.failure(fmt.Sprintf("Node.js ended with exit code %d before the config had a value", exitCode))
	}

	var answer struct {
		Config   json.RawMessage
		Consumed []string
		Thrown   *thrown
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return err
	}
	if answer.Thrown != nil {
		return f.explain(ctx, path, answer.Thrown, isCompiled)
	}
	if answer.Config == nil {
		return f.failure("the config file exports no config", "export one, as in export default { input: 'src/main.js' }")
	}
	f.evaluated, f.ConsumedFlags = true, answer.Consumed
	f.value, err = parseJSON(answer.Config)
	return err
}

// thrown is an exception that a config threw. Line is 0 if its stack does not lead to the config.
type thrown struct {
	Name, Message string
	Line, Column  int
}

// explain turns an exception into a located error, with advice on the usual ones.
func (f *File) explain(ctx context.Context, path string, t *thrown, isCompiled bool) error {
	if t.Name == "SyntaxError" && t.Line == 0 {
		// Node does not tell where an ES module's syntax is wrong. Our parser does.
		if _, err := hoist.Build(ctx, scriptOptions(path)); err != nil {
			return err
		}
	}
	summary, _, _ := strings.Cut(t.Message, "\n")
	failure := f.failure(fmt.Sprintf("the config failed: %s: %s", t.Name, summary))
	message := &failure.Messages[0]
	if t.Line > 0 {
		f.point(message, f.lineStart(t.Line)+t.Column-1, 1)
	}

	missing := regexp.MustCompile(`^Cannot find (?:package|module) '([^']+)'`).FindStringSubmatch(summary)
	switch {
	case missing != nil && isPlugin(missing[1]):
		message.Text = fmt.Sprintf("the config imports the plugin %q, which is not installed", missing[1])
		message.Notes = []string{pluginNote(missing[1])}
		// Node stops at the first one. Spare the author a run for each of the others.
		for _, quoted := range regexp.MustCompile(`(?:from|require\()\s*["']([^"'\n]+)["']`).FindAllSubmatchIndex(f.text, -1) {
			if name := string(f.text[quoted[2]:quoted[3]]); name == missing[1] {
				f.point(message, quoted[2], len(name))
			} else if isPlugin(name) {
				message.Notes = append(message.Notes, pluginNote(name))
			}
		}
	case missing != nil && missing[1] == "rollup":
		message.Notes = []string{`import defineConfig from "feopack-flat" instead, or export the plain object`}
	case isCompiled && strings.Contains(summary, "in ES module scope"):
		message.Notes = []string{"top-level await makes the config an ES module; move it into an exported async function"}
	case strings.Contains(summary, "in ES module scope") || strings.Contains(summary, "needs an import a") || t.Name == "SyntaxError" && t.Line == 0:
		message.Notes = []string{"with --bundleConfigAsCjs a config may mix import, require and __dirname, and import JSON freely"}
	}
	return failure
}

// scriptOptions describe a build of a config and its own files, without its packages.
func scriptOptions(path string) hoist.Options {
	return hoist.Options{
		Entries:          []hoist.Entry{{Path: path}},
		ExternalPatterns: []*regexp.Regexp{regexp.MustCompile(`^[@\w][^:]*$`)},
		Platform:         hoist.PlatformNode,
		Cycles:           hoist.CyclesIgnore,
	}
}

// compiled is a config and its own files as JavaScript, with source maps. The paths are not on the disk.
type compiled struct {
	Entry string            `json:"entry"`
	Files map[string]string `json:"files"`
	IsES  bool              `json:"isES"`
}

// compile keeps the modules apart, so that each has its own __dirname and import.meta.url.
func compile(ctx context.Context, path string, format hoist.Format) (*compiled, error) {
	dir, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	options := scriptOptions(path)
	options.NoWrite = true
	options.Outputs = []hoist.Output{{
		Dir: dir, EntryFileNames: "[name].compiled", ChunkFileNames: "[name].compiled", PreserveModules: true,
		Format: format, Exports: hoist.ExportsNamed, Interop: hoist.InteropAuto, Sourcemap: hoist.SourcemapHidden,
	}}
	result, err := hoist.Build(ctx, options)
	if err != nil {
		return nil, err
	}
	c := &compiled{Entry: result.Files[0].Path, Files: map[string]string{}, IsES: format == hoist.FormatES}
	for _, file := range result.Files {
		c.Files[file.Path] = string(file.Bytes())
	}
	return c, nil
}

// Inputs returns the absolute paths that the value of the config at path depends on.
func Inputs(ctx context.Context, path string) []string {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil
	}
	if isJSON(path) {
		return []string{path}
	}
	// A config that does not build still has inputs. Many read package.json without importing it.
	result, _ := hoist.Build(ctx, scriptOptions(path))
	return append(result.Inputs(), path, filepath.Join(filepath.Dir(path), "package.json"))
}
