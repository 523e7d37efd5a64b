package report

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The stored report has every key that version 1 began with. It is never written anew.
func TestVersion1StillFits(t *testing.T) {
	stored := []byte(read(t, "testdata/version1.json"))
	var r Report
	if err := json.Unmarshal(stored, &r); err != nil {
		t.Fatal(err)
	}
	var want, got any
	if json.Unmarshal(stored, &want) != nil || json.Unmarshal(r.JSON(), &got) != nil {
		t.Fatal("a report is not JSON")
	}
	if diff := cmp.Diff(want, got, addedKeys); diff != "" {
		t.Errorf("the format has changed (-stored +now)\n%s", diff)
	}
}

var addedKeys = cmp.FilterPath(func(path cmp.Path) bool {
	_, isKey := path.Last().(cmp.MapIndex)
	stored, _ := path.Last().Values()
	return isKey && !stored.IsValid()
}, cmp.Ignore())

// keysOf returns the JSON keys in a type, at any depth.
func keysOf(t reflect.Type) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return keysOf(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous {
				keys = append(keys, key)
			}
			keys = append(keys, keysOf(field.Type)...)
		}
	}
	return keys
}

func TestFormatIsDocumented(t *testing.T) {
	manual := read(t, "../../../docs/report.md")
	_, declarations, _ := strings.Cut(read(t, "../../../npm/index.d.cts"), "export interface Report {")
	declarations, _, _ = strings.Cut(declarations, "export interface Message {")
	for _, key := range keysOf(reflect.TypeFor[Report]()) {
		if !strings.Contains(manual, "`"+key+"`") {
			t.Errorf("docs/report.md lacks the key %q", key)
		}
		if !strings.Contains(declarations, " "+key+":") && !strings.Contains(declarations, " "+key+"?:") {
			t.Errorf("npm/index.d.cts lacks the key %q", key)
		}
	}
	for _, wrapper := range wrappers {
		if !strings.Contains(manual, "| `"+wrapper.code+"` |") {
			t.Errorf("docs/report.md lacks the reason %q", wrapper.code)
		}
	}
}
