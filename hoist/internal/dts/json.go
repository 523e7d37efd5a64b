package dts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/rename"
)

// A jsonValue is what a JSON value's type depends on.
type jsonValue struct {
	// primitive is the type of anything but an array or an object.
	primitive string
	isArray   bool
	// keys is for an object, and runs parallel to values.
	keys   []string
	values []*jsonValue
}

// jsonDeclarations returns the declarations of a JSON file. Each key of an
// object is declared by itself too, so that importing one does not keep the others.
func jsonDeclarations(path string) ([]byte, error) {
	text, err := graph.ReadText(path)
	if err == nil {
		err = json.Unmarshal(text, new(json.RawMessage))
	}
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	root := decodeJSON(decoder)

	var namer rename.Namer
	name := namer.Claim(identifierFor(graph.Stem(path)))
	out := fmt.Appendf(nil, "const %s: %s;\nexport default %s;\n", name, root.typeAlone(), name)
	for i, key := range root.keys {
		if key != "default" {
			name := namer.Claim(identifierFor(key))
			out = fmt.Appendf(out, "const %s: %s;\nexport { %s as %s };\n", name, root.values[i].typeAlone(), name, quoteKey(key))
		}
	}
	return out, nil
}

// decodeJSON reads a value that is known to be valid.
func decodeJSON(decoder *json.Decoder) *jsonValue {
	token, _ := decoder.Token()
	switch token.(type) {
	case string:
		return &jsonValue{primitive: "string"}
	case json.Number:
		return &jsonValue{primitive: "number"}
	case bool:
		return &jsonValue{primitive: "boolean"}
	case nil:
		return &jsonValue{primitive: "null"}
	}
	v, index := &jsonValue{isArray: token == json.Delim('[')}, map[string]int{}
	for decoder.More() {
		if v.isArray {
			v.values = append(v.values, decodeJSON(decoder))
			continue
		}
		token, _ := decoder.Token()
		key, _ := token.(string)
		if _, isRepeated := index[key]; !isRepeated {
			index[key], v.keys, v.values = len(v.keys), append(v.keys, key), append(v.values, nil)
		}
		v.values[index[key]] = decodeJSON(decoder)
	}
	_, _ = decoder.Token()
	return v
}

// A siblings is the values that stand in one place: an array's elements, or one property of each of those.
// As in tsc, an object gets the keys of its siblings as optional ones, so that each can be read from their union.
type siblings struct {
	keys       []string
	properties map[string]*siblings
}

func (s *siblings) add(v *jsonValue) {
	for i, key := range v.keys {
		if s.properties == nil {
			s.properties = map[string]*siblings{}
		}
		if s.properties[key] == nil {
			s.keys, s.properties[key] = append(s.keys, key), &siblings{}
		}
		s.properties[key].add(v.values[i])
	}
}

func (v *jsonValue) typeAlone() string { return distinctTypes([]*jsonValue{v}, "")[0] }

func distinctTypes(values []*jsonValue, indent string) (types []string) {
	var context siblings
	for _, v := range values {
		context.add(v)
	}
	isListed := map[string]bool{}
	for _, v := range values {
		if text := v.typeAmong(&context, indent); !isListed[text] {
			isListed[text], types = true, append(types, text)
		}
	}
	return types
}

func (v *jsonValue) typeAmong(context *siblings, indent string) string {
	switch {
	case v.primitive != "":
		return v.primitive
	case v.isArray:
		return arrayOf(distinctTypes(v.values, indent))
	case len(context.keys) == 0:
		return "{}"
	}
	var b strings.Builder
	b.WriteString("{\n")
	inner := indent + "    "
	for i, key := range v.keys {
		fmt.Fprintf(&b, "%s%s: %s;\n", inner, quoteKey(key), v.values[i].typeAmong(context.properties[key], inner))
	}
	for _, key := range context.keys {
		if len(v.keys) < len(context.keys) && !slices.Contains(v.keys, key) {
			fmt.Fprintf(&b, "%s%s?: undefined;\n", inner, quoteKey(key))
		}
	}
	return b.String() + indent + "}"
}

func arrayOf(types []string) string {
	switch len(types) {
	case 0:
		return "never[]"
	case 1:
		return types[0] + "[]"
	}
	return "(" + strings.Join(types, " | ") + ")[]"
}
