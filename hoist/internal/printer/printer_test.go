package printer

import (
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/google/go-cmp/cmp"
)

// everyKind has each kind of node, laid out as the printer lays out new ones.
const everyKind = `import a, { b, "c d" as e } from "x" with { type: "json" };
import * as f from "y";
export * as g from "z";
export { a, b as h };
export const i = 1n, { j, k: [l, , ...m] = [] } = a;
export default async function* (n = /x/g, ...o) {
  label: for (var p = 0; p < 1; p++) {
    if (p in o) continue label; else if (!p) break; else {
      debugger;
    }
  }
  for await (const q of o) yield* q;
  for (p in o) ;
  while (typeof p === "number") --p;
  do {
    await using r = await import("w", {});
  } while (false);
  switch (new.target ?? import.meta) {
    case null:
      throw new a.b(...o);
    default: {
      return;
    }
  }
  try {
    a?.[b]?.(true, (p, this));
  } catch ({ message }) {} finally {
    p **= p ? -p : a` + "`b${p}c`" + `;
  }
}
class S extends a {
  static #t = async () => {};
  static {
    super.u = #t in S && S.#t;
  }
  get [a]() {
    return {
      v() {}
    };
  }
}
`

func mustParse(t *testing.T, code string) (*syntax.Tree, Options) {
	t.Helper()
	tree, err := new(syntax.Parser).Parse([]byte(code), syntax.Options{Goal: syntax.GoalDetect})
	if err != nil {
		t.Fatalf("%v at %d in\n%s", err, err.Start, code)
	}
	return tree, Options{Span: syntax.Span{End: syntax.Pos(len(code))}, WithMappings: true}
}

func tight(t *testing.T, code string) string {
	t.Helper()
	tree, options := mustParse(t, code)
	return string(new(Printer).Tight(tree, options, TightOptions{}).Code)
}

func TestNewNodesAreLaidOut(t *testing.T) {
	// The tight text has no layout to keep, and with another flag no node can be copied.
	tree, options := mustParse(t, tight(t, everyKind))
	parsed := slices.Clone(tree.Nodes)
	for i := range parsed {
		parsed[i].Flags ^= syntax.Bare
	}
	want := strings.NewReplacer("true", "!0", "false", "!1").Replace(everyKind)
	if diff := cmp.Diff(want, string(new(Printer).Copy(tree, parsed, options).Code)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCopiedTokensAreMapped(t *testing.T) {
	tree, options := mustParse(t, everyKind)
	output := new(Printer).Copy(tree, nil, options)
	if string(output.Code) != everyKind || len(output.Mappings) != len(tree.Tokens) {
		t.Fatalf("got %d mappings for %d tokens in\n%s", len(output.Mappings), len(tree.Tokens), output.Code)
	}
	for i, m := range output.Mappings {
		if m.Generated != tree.Tokens[i] || m.Original != tree.Tokens[i] {
			t.Fatalf("token %d at %d has the mapping %+v", i, tree.Tokens[i], m)
		}
	}
}
