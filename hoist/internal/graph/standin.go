package graph

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A file that is no script is in the graph as a generated ES module, its stand-in.

// A reading is a way to take a file. One file makes a module for each reading.
type reading string

const (
	byExtension reading = ""
	asText      reading = "text"  // with { type: "text" }
	asBytes     reading = "bytes" // with { type: "bytes" }
	asRules     reading = "rules" // the style sheet of a CSS module, apart from its names
	asEntry     reading = "entry" // a style sheet that is an entry, which scripts may import as well
	asEnum      reading = "enum"  // a const enum that only a declaration file has
)

// readingOf returns how a request asks for its file to be read.
func readingOf(tree *syntax.Tree, request *analyze.Request) reading {
	if value := tree.PropertyValue(AttributesOf(tree, request), "type"); tree.Kind(value) == syntax.String {
		if r := reading(tree.StringValue(value)); r == asText || r == asBytes {
			return r
		}
	}
	return byExtension
}

// AttributesOf returns the object after a request's "with", or [syntax.None].
func AttributesOf(tree *syntax.Tree, request *analyze.Request) syntax.NodeID {
	if tree.Kind(request.Node) == syntax.ImportCall {
		return tree.PropertyValue(tree.ImportCall(request.Node).Options, "with")
	}
	return request.Attributes
}

// IsScript reports whether a file's ending is one of JavaScript or TypeScript.
func IsScript(path string) bool {
	switch resolve.Extension(path) {
	case ".js", ".mjs", ".cjs", ".jsx":
		return true
	}
	return resolve.IsTypeScript(path)
}

// IsBundleable reports whether a file can be a module without a plugin or an import attribute.
func IsBundleable(path string) bool {
	return IsScript(path) || IsSheet(path) || resolve.Extension(path) == ".json"
}

// standIn returns the source of a generated module. It is never cached, since
// it may depend on other files, and is quickly made.
func (l *loader) standIn(w *worker, t *task, text []byte, size int) *Source {
	generated := &task{Resolution: t.Resolution, code: &Code{Text: append([]byte{}, text...)}}
	r := recipe{suffix: t.Suffix, dir: l.Dir, parse: parseRecipe{Options: syntax.Options{Goal: syntax.GoalModule}}, isMarkedES: true}
	r.parse.TypeScript, r.typeScript.Enabled = t.reading == asEnum, t.reading == asEnum
	source := l.analyze(w, generated, r, l.parse(w, generated, r.parse))
	source.Size, source.IsStandIn = size, true
	return source
}

// addEnum returns the task of a const enum's stand-in, which has no file and is known by its text.
func (l *loader) addEnum(text string) *task {
	hash := sha256.Sum256([]byte(text))
	return l.add(Target{Resolution: resolve.Resolution{Path: fmt.Sprintf("\x00const-enum-%x", hash[:6])}}, &Code{Text: []byte(text)}, asEnum)
}

// decodeBytes is the JavaScript for a Uint8Array. A loop is many times faster than Uint8Array.from.
const decodeBytes = `export default /*#__PURE__*/ (function (base64) {
  var text = atob(base64), bytes = new Uint8Array(text.length);
  for (var i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
})("%s");
`

// dataSource returns the module whose default export is a file's text or bytes.
func (l *loader) dataSource(w *worker, t *task) *Source {
	data, err := t.read()
	if err != nil {
		return l.unreadable(t, err)
	}
	var text []byte
	if t.reading == asBytes {
		text = fmt.Appendf(nil, decodeBytes, base64.StdEncoding.EncodeToString(data))
	} else {
		// As TextDecoder reads it: a byte order mark goes, and line ends stay.
		value := string(bytes.Runes(bytes.TrimPrefix(data, []byte(byteOrderMark))))
		text = fmt.Appendf(nil, "export default %s;\n", syntax.Quote(value))
	}
	source := l.standIn(w, t, text, len(data))
	source.File.Path += "?" + string(t.reading)
	return source
}

// ReadFile returns the contents of a file that is not too large.
func ReadFile(path string) ([]byte, error) { return readFile(path) }

// unreadable returns a source that holds only the error.
func (l *loader) unreadable(t *task, err error) *Source {
	message := diag.Message{Text: CannotRead(err), File: NewFile(l.Dir, t.Path), Span: diag.WholeFile}
	return &Source{messages: []*diag.Message{&message}}
}
