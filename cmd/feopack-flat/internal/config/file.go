package config

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/node"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// A File is a loaded config file.
type File struct {
	// ConsumedFlags names those that a config function has deleted from its argument. They override nothing.
	ConsumedFlags []string

	path  string // as messages show it
	text  []byte
	value any
	// evaluated is set if value came from running text, so that its offsets are not text's.
	evaluated bool
}

// Names returns the files that [Find] looks for, in order.
func Names() []string {
	var names []string
	for _, stem := range []string{"feopack.config", "rollup.config"} {
		for _, extension := range []string{".js", ".mjs", ".cjs", ".json", ".ts", ".mts", ".cts"} {
			names = append(names, stem+extension)
		}
	}
	return names
}

// Find returns the config file of the working folder.
func Find() (string, error) {
	for _, name := range Names() {
		if _, err := os.Stat(name); err == nil {
			return name, nil
		}
	}
	return "", new(File).failure("there is no config file in this folder",
		"looked for feopack.config.js, .mjs, .cjs, .json and .ts, then for rollup.config with the same endings")
}

// FindInstalled returns the main file of the package rollup-config-NAME, or else of NAME.
func FindInstalled(name string) (string, error) {
	if !node.Installed() {
		return "", new(File).failure("a config in a package needs Node.js, and node is not on PATH")
	}
	for _, candidate := range []string{"rollup-config-" + name, name} {
		if path, err := exec.Command("node", "-e", "process.stdout.write(require.resolve(process.argv[1]))", "--", candidate).Output(); err == nil {
			return string(path), nil
		}
	}
	return "", new(File).failure(fmt.Sprintf("cannot find the config: neither rollup-config-%s nor %[1]s is installed", name))
}

// A Loader loads config files. Its fields matter to those that Node runs.
type Loader struct {
	// Args is the argument of a config that is a function.
	Args map[string]any
	// Argv is what the config finds in process.argv, after the program.
	Argv []string
	// AsCommonJS compiles the config before it runs, as TypeScript ones always are.
	AsCommonJS bool
	// Evaluate has Node run a config. The answer is nil if Node ended first.
	Evaluate func(ctx context.Context, request any) (answer []byte, exitCode int, err error)
}

// Load reads the config file at path, and has Node run it unless it is JSON.
func (l Loader) Load(ctx context.Context, path string) (*File, error) {
	f := &File{path: shown(path)}
	text, err := os.ReadFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, f.failure("cannot read the config: " + pathError.Err.Error())
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return nil, f.failure("the config is saved as UTF-16", "save it as UTF-8")
	}
	f.text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !isJSON(path) {
		return f, l.evaluate(ctx, f, path)
	}
	f.value, err = parseJSON(f.text)
	if err != nil {
		return nil, f.syntaxError(err)
	}
	return f, nil
}

// FromJSON returns the config that the JavaScript API sent.
func FromJSON(text []byte) (*File, error) {
	value, err := parseJSON(text)
	return &File{value: value, evaluated: true}, err
}

func isJSON(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".json" || extension == ".jsonc"
}

// shown returns a path relative to the working folder, with "/" between its parts.
func shown(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

func (f *File) failure(text string, notes ...string) *hoist.Error {
	return &hoist.Error{Messages: []hoist.Message{{Severity: hoist.SeverityError, Path: f.path, Text: text, Notes: notes}}}
}

// syntaxError locates an error of hujson's, which has its position only in its text.
func (f *File) syntaxError(err error) error {
	var line, column int
	cause := errors.Unwrap(err)
	if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); scanErr != nil || cause == nil {
		return f.failure(err.Error())
	}
	failure := f.failure("invalid JSON: " + cause.Error())
	f.point(&failure.Messages[0], f.lineStart(line)+column-1, 1)
	return failure
}

// locate points a message at a member's key. A script's value has no
// positions, but a key that is written only once can only be there.
func (f *File) locate(message *hoist.Message, member Member) {
	message.Path = f.path
	if !f.evaluated && member.offset > 0 {
		f.point(message, member.offset, len(member.Key))
	} else if member.Key != "" {
		key := regexp.MustCompile(`[\s{,]["']?(` + regexp.QuoteMeta(member.Key) + `)["']?\s*[:(]`)
		if found := key.FindAllSubmatchIndex(f.text, 2); len(found) == 1 {
			f.point(message, found[0][2], len(member.Key))
		}
	}
}

// lineStart returns the offset of a line, counted from 1.
func (f *File) lineStart(line int) int {
	offset := 0
	for text := range bytes.Lines(f.text) {
		line--
		if line <= 0 {
			break
		}
		offset += len(text)
	}
	return offset
}

// point gives a message the position of some bytes, and a frame that marks them.
func (f *File) point(message *hoist.Message, offset, length int) {
	offset = min(offset, len(f.text))
	before := []rune(string(f.text[bytes.LastIndexByte(f.text[:offset], '\n')+1 : offset]))
	rest, _, _ := strings.Cut(string(f.text[offset:]), "\n")
	after := []rune(strings.TrimRight(rest, "\r"))
	message.Line = bytes.Count(f.text[:offset], []byte("\n")) + 1
	message.Column = len(utf16.Encode(before)) + 1

	const margin = 60 // A config may be one long line.
	before, after = before[max(0, len(before)-margin):], after[:min(len(after), margin)]
	number := fmt.Sprint(message.Line)
	message.Frame = fmt.Sprintf("  %s | %s\n  %*s | %*s%s", number, strings.ReplaceAll(string(before)+string(after), "\t", " "),
		len(number), "", len(before), "", strings.Repeat("^", max(1, min(length, len(after)))))
}
