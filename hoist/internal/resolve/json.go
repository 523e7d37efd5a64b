package resolve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
)

// A jsonFile is a package.json or a tsconfig.json.
type jsonFile struct {
	path string
	root value
}

// A value is a part of a valid JSON text, decoded on demand. That keeps the
// order of keys, which matters in "exports", and skips what no import asks for.
// The zero value is a missing one.
type value struct {
	raw    string
	offset int
}

// readJSON reads a file for parseJSON.
func (r *Resolver) readJSON(path string) ([]byte, *Error) {
	r.consult(path)
	data, err := os.ReadFile(path)
	switch {
	case err != nil:
		return nil, r.unreadable(path, err)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return nil, r.broken(path, 0, "it is saved as UTF-16; save it as UTF-8")
	case bytes.HasPrefix(data, []byte("\ufeff")):
		copy(data, "   ") // offsets stay those of the file
	}
	return data, nil
}

func (r *Resolver) parseJSON(path string, data []byte) (jsonFile, *Error) {
	if !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = max(int(syntax.Offset)-1, 0)
		}
		return jsonFile{}, r.broken(path, offset, "%v", err)
	}
	text := value{raw: string(data)}
	start := skipPunctuation(text.raw, 0)
	root := text.slice(start, len(strings.TrimRight(text.raw, " \t\r\n")))
	if !root.isObject() {
		return jsonFile{}, r.broken(path, root.offset, "it must hold an object")
	}
	return jsonFile{path, root}, nil
}

func (r *Resolver) broken(path string, offset int, format string, args ...any) *Error {
	return &Error{Text: fmt.Sprintf("invalid %s: %s", r.pretty(path), fmt.Sprintf(format, args...)), File: path, Offset: offset}
}

func (v value) isSet() bool    { return v.raw != "" && v.raw != "null" }
func (v value) isString() bool { return strings.HasPrefix(v.raw, `"`) }
func (v value) isArray() bool  { return strings.HasPrefix(v.raw, "[") }
func (v value) isObject() bool { return strings.HasPrefix(v.raw, "{") }

// text returns the value of a string, and "" for anything else.
func (v value) text() string {
	if !v.isString() {
		return ""
	}
	if !strings.Contains(v.raw, `\`) {
		return v.raw[1 : len(v.raw)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(v.raw), &text) // the whole file is valid
	return text
}

// elements yields the elements of an array, and nothing for anything else.
func (v value) elements() iter.Seq[value] {
	return func(yield func(value) bool) {
		if !v.isArray() {
			return
		}
		for element, end := v.next(1); element.raw != "" && yield(element); {
			element, end = v.next(end)
		}
	}
}

// members yields the members of an object in order, and nothing for anything else.
func (v value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if !v.isObject() {
			return
		}
		for key, end := v.next(1); key.raw != ""; key, end = v.next(end) {
			var member value
			member, end = v.next(end)
			if !yield(key.text(), member) {
				return
			}
		}
	}
}

// member returns the value of a key, which may be missing.
func (v value) member(key string) (found value) {
	for name, member := range v.members() {
		if name == key {
			found = member // As in JSON.parse, the last one counts.
		}
	}
	return found
}

// texts returns the strings of an array.
func (v value) texts() (texts []string) {
	for element := range v.elements() {
		if element.isString() {
			texts = append(texts, element.text())
		}
	}
	return texts
}

func (v value) keys() (keys []string) {
	for key := range v.members() {
		keys = append(keys, key)
	}
	return keys
}

func (v value) slice(start, end int) value { return value{v.raw[start:end], v.offset + start} }

// next returns the first value after index i in an array or object, and the
// index after it. At the closing bracket the value is missing.
func (v value) next(i int) (value, int) {
	raw := v.raw
	start := skipPunctuation(raw, i)
	if c := raw[start]; c != '"' && c != '{' && c != '[' {
		end := start + strings.IndexAny(raw[start:], ",]} \t\r\n")
		return v.slice(start, end), end
	}
	for i, depth := start, 0; ; i++ {
		switch raw[i] {
		case '"':
			for i++; raw[i] != '"'; i++ {
				if raw[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 {
			return v.slice(start, i+1), i + 1
		}
	}
}

func skipPunctuation(raw string, i int) int {
	for raw[i] <= ' ' || raw[i] == ',' || raw[i] == ':' {
		i++
	}
	return i
}
