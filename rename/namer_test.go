package rename

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNamer(t *testing.T) {
	var namer Namer
	namer.Reserve("Map")
	namer.Avoid("a$2")
	namer.Avoid("b")
	got := []string{
		namer.Claim("a"), namer.Claim("a"), namer.Claim("a"), namer.Claim("a$2"), namer.Claim("a$1"),
		namer.Claim("Map"), namer.Claim("b"), namer.Fresh("c"), namer.Claim("c"),
	}
	want := []string{"a", "a$1", "a$3", "a$2", "a$1$1", "Map$1", "b", "c$1", "c"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestIdentifier(t *testing.T) {
	for text, want := range map[string]string{
		"plain": "plain", "3d-view": "_3dView", "@scope/name.min": "scopeNameMin", "$_": "$_", "größe": "grE", "": "_", "--": "_",
	} {
		if got := Identifier(text); got != want {
			t.Errorf("Identifier(%q) = %q, want %q", text, got, want)
		}
	}
}
