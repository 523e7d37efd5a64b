package syntax

import (
	"reflect"
	"strings"
	"testing"
)

// A view is cast from a node's memory, so the compiler cannot check that it fits.
func TestViewsFitANode(t *testing.T) {
	node, count := reflect.TypeFor[Node](), 0
	for method := range reflect.TypeFor[*Node]().Methods() {
		if method.Type.NumOut() != 1 || !strings.HasSuffix(method.Type.Out(0).String(), "View") {
			continue
		}
		count++
		view := method.Type.Out(0).Elem()
		if view.Size() > node.Size() || view.Field(0).Type != reflect.TypeFor[Header]() {
			t.Errorf("%s is not a header and three slots at most", view)
			continue
		}
		for i := 1; i < view.NumField(); i++ {
			if part := view.Field(i); part.Type.Kind() != reflect.Int32 {
				t.Errorf("%s.%s is no slot", view, part.Name)
			}
		}
	}
	if count == 0 {
		t.Error("Node has no views")
	}
}
