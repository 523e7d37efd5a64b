package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A jsonShape is the kind of JavaScript module that a JSON file becomes.
type jsonShape uint8

const (
	notJSON      jsonShape = iota
	jsonRequired           // module.exports = {…}
	jsonDefault            // export default {…}
	jsonSplit              // a variable for each key, so that unused keys can be shaken out
)

func shapeFor(u usage) jsonShape {
	switch {
	case u&(keysNamed|entered) != 0:
		return jsonSplit
	case u == required:
		return jsonRequired
	}
	return jsonDefault
}

// loadJSON loads the JSON files. They come last, since their shape depends on all their importers.
func (l *loader) loadJSON(workers []worker) {
	l.noteUsage()
	var tasks []*task
	for _, t := range l.tasks {
		if t.isJSON {
			tasks = append(tasks, t)
		}
	}
	parallel.Each(len(workers), func(_, w int) {
		for i := w; i < len(tasks); i += len(workers) {
			l.load(&workers[w], tasks[i])
		}
	})
}

// jsonModule returns the JavaScript for a JSON text.
func jsonModule(text []byte, shape jsonShape) ([]byte, *syntax.Error) {
	var value json.RawMessage
	if err := json.Unmarshal(text, &value); err != nil {
		var at syntax.Pos
		if failure, ok := errors.AsType[*json.SyntaxError](err); ok {
			at = syntax.Pos(max(failure.Offset-1, 0))
		}
		return nil, &syntax.Error{Span: syntax.Span{Start: at, End: at}, Text: "invalid JSON: " + err.Error()}
	}

	var b bytes.Buffer
	switch {
	case shape == jsonRequired:
		fmt.Fprintf(&b, "module.exports = %s;\n", asLiteral(value))
	case shape == jsonDefault || value[0] != '{':
		fmt.Fprintf(&b, "export default %s;\n", asLiteral(value))
	default:
		writeSplit(&b, value)
	}
	b.Grow(1)
	return b.Bytes(), nil
}

// writeSplit exports each key of an object, and then the object.
func writeSplit(b *bytes.Buffer, object json.RawMessage) {
	var keys []string
	values := map[string]json.RawMessage{}
	decoder := json.NewDecoder(bytes.NewReader(object))
	// The text is known to be valid, so the decoder cannot fail.
	for decoder.Token(); decoder.More(); {
		token, _ := decoder.Token()
		key := token.(string)
		if values[key] == nil {
			keys = append(keys, key)
		}
		var value json.RawMessage
		decoder.Decode(&value)
		values[key] = value
	}

	properties := make([]string, len(keys))
	for i, key := range keys {
		value, quoted := asLiteral(values[key]), syntax.Quote(key)
		isES5 := !strings.ContainsFunc(key, func(r rune) bool { return r > 0xFFFF })
		if syntax.IsIdentifierName(key) && !syntax.IsReservedWord(key) && isES5 {
			fmt.Fprintf(b, "export const %s = %s;\n", key, value)
			properties[i] = "  " + key
		} else if key == "default" {
			properties[i] = "  default: " + value
		} else {
			variable := fmt.Sprint("key", i)
			for values[variable] != nil {
				variable += "_"
			}
			fmt.Fprintf(b, "const %s = %s;\nexport { %[1]s as %[3]s };\n", variable, value, quoted)
			properties[i] = "  " + quoted + ": " + variable
		}
	}
	fmt.Fprintf(b, "export default {\n%s\n};\n", strings.Join(properties, ",\n"))
}

// asLiteral returns JavaScript with the value of a JSON text. That is the text
// itself, unless it may have a key that would set an object literal's prototype.
func asLiteral(value json.RawMessage) string {
	text := string(value)
	if strings.Contains(text, "__proto__") || strings.Contains(text, `\u005`) || strings.Contains(text, `\u006`) || strings.Contains(text, `\u007`) {
		return "/*#__PURE__*/ JSON.parse(" + syntax.Quote(text) + ")"
	}
	return text
}
