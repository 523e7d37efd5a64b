package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A setting's value is nil, a bool, a float64, a string, a []any, an Object,
// a jsRegexp or a jsFunction.

// An Object holds settings in the order in which they were written.
type Object []Member

// A Member is one setting.
type Member struct {
	Key   string
	Value any

	offset int // of the key's first letter in a JSON text
}

// Get returns the value of key, or nil.
func (o Object) Get(key string) any {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// JSON has no word for these two, so JavaScript sends them as
// {"$regexp": source, "flags": flags} and {"$function": true}.
type (
	jsRegexp   struct{ source, flags string }
	jsFunction struct{}
)

// parseJSON also accepts comments and trailing commas.
func parseJSON(text []byte) (any, error) {
	tree, err := hujson.Parse(text)
	if err != nil {
		return nil, err
	}
	return fromJSON(tree), nil
}

func fromJSON(tree hujson.Value) any {
	switch node := tree.Value.(type) {
	case *hujson.Array:
		list := make([]any, len(node.Elements))
		for i, element := range node.Elements {
			list[i] = fromJSON(element)
		}
		return list
	case *hujson.Object:
		object := make(Object, len(node.Members))
		for i, member := range node.Members {
			object[i] = Member{member.Name.Value.(hujson.Literal).String(), fromJSON(member.Value), member.Name.StartOffset + 1}
		}
		if source, ok := object.Get("$regexp").(string); ok {
			flags, _ := object.Get("flags").(string)
			return jsRegexp{source, flags}
		}
		if object.Get("$function") != nil {
			return jsFunction{}
		}
		return object
	case hujson.Literal:
		switch node.Kind() {
		case 't', 'f':
			return node.Bool()
		case '"':
			return node.String()
		case '0':
			return node.Float()
		}
	}
	return nil
}

// items reads a value that may be one item or an array of them. It leaves out
// what `production && item` gives when the condition fails.
func items(value any) []any {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	var kept []any
	for _, item := range list {
		if item != nil && item != false && item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

// describe names a value in a message.
func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(value)
	case []any:
		return "an array"
	case Object:
		return "an object"
	case jsRegexp:
		return "a regular expression"
	case jsFunction:
		return "a function"
	}
	return fmt.Sprint(value)
}

// compile translates the expression to Go's syntax, which is JavaScript's
// without look-around and back-references.
func (r jsRegexp) compile() (*regexp.Regexp, error) {
	// Matching every escape keeps the "u" of `\\u0041` a letter.
	escape := regexp.MustCompile(`\\(?:u([[:xdigit:]]{4})|u\{([[:xdigit:]]+)\}|.)`)
	source := escape.ReplaceAllStringFunc(r.source, func(text string) string {
		if len(text) > 2 && text[1] == 'u' {
			return escape.ReplaceAllString(text, `\x{$1$2}`)
		}
		return text
	})
	if strings.Contains(r.flags, "y") {
		source = "^(?:" + source + ")"
	}
	if strings.Contains(r.flags, "i") {
		source = "(?i)" + source
	}
	return regexp.Compile(source)
}

// Plain returns a flag's value in the form that encoding/json writes as JavaScript would.
func Plain(value any) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = Plain(item)
		}
		return list
	case Object:
		object := make(map[string]any)
		for _, member := range value {
			object[member.Key] = Plain(member.Value)
		}
		return object
	}
	return value
}
