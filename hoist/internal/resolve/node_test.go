package resolve

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const nodeTree = `
	package.json {"name":"mine","exports":{"./units":"./lib/units.js"},"imports":{"#own":"./a.js","#lib/*":"./lib/*.js",
		"#dep":"dual","#dep/*":"shapes/*","#fs":{"node":"fs","default":"./a.js"},"#gone":null,"#up":"../a.js"}}
	a.js
	c#.js
	é.js
	data.json {}
	data.mjs
	kit.js
	kit/index.js
	lib/units.js
	lib/deep/x.js
	link.js -> a.js
	linked -> lib/deep
	loop.js -> loop.js
	dangling.js -> nothing.js
	node_modules/mine/package.json {"exports":{"./units":"./u.js"}}
	node_modules/mine/u.js
	node_modules/path/index.js
	node_modules/lone.js
	node_modules/dual/package.json {"exports":{"import":"./i.js","require":"./r.js"}}
	node_modules/dual/i.js
	node_modules/dual/r.js
	node_modules/shapes/package.json {"main":"any/a.js","exports":{"./*":"./any/*.js","./icons/*":"./bare/*.js",
		"./icons/*.js":"./suffixed/*.js","./icons/logo":"./exact.js","./inner/*":null,"./twice/*":"./*/*.js",
		"./order":{"default":"./exact.js","node":"./any/a.js"},"./custom":{"custom":"./exact.js"},"./other":{"other":"./exact.js"},
		"./nested":{"node":{"other":"./any/a.js"},"default":"./exact.js"},"./stop":{"node":null,"default":"./exact.js"},
		"./array":["bad",{"other":"./any/a.js"},null,"./exact.js"],"./absent":["./none.js","./exact.js"],
		"./empty":{"node":[],"default":"./exact.js"},"./escaped":"./\u0065xact.js","./short":"./exact",
		"./out":"../dual/i.js","./sneak":"./any/../exact.js","./number":1}}
	node_modules/shapes/any/a.js
	node_modules/shapes/any/any.js
	node_modules/shapes/any/inner/key.js
	node_modules/shapes/bare/sun.js
	node_modules/shapes/suffixed/sun.js
	node_modules/shapes/exact.js
	node_modules/mixed/package.json {"exports":{".":"./a.js","node":"./a.js"}}
	node_modules/unparsable/package.json {"main":
	node_modules/bom/package.json ` + "\ufeff" + `{"exports":"./a.js"}
	node_modules/bom/a.js
	node_modules/@s/p/package.json {"main":"lib/","module":"m.js","browser":"m.js","exports":null}
	node_modules/@s/p/lib/index.js
	node_modules/@s/p/m.js
	node_modules/@s/p/only-outer.js
	node_modules/stale/package.json {"main":"gone.js"}
	node_modules/stale/index.js
	node_modules/stale/node_modules/@s/p/package.json {"main":"start"}
	node_modules/stale/node_modules/@s/p/start.js
	node_modules/store -> .store/one/node_modules/store
	node_modules/.store/one/node_modules/store/index.js
	node_modules/.store/one/node_modules/peer/index.js
`

var nodeQueries = []query{
	{"m.js", "./a.js", "a.js"},
	{"lib/deep/m.js", "../.././/lib/../a.js", "a.js"},
	{"m.js", "./nowhere/../a.js", "a.js"},
	{"m.js", "./linked/../a.js", "a.js"},
	{"m.js", "./link.js", "a.js"},
	{"m.js", "./linked/x.js", "lib/deep/x.js"},
	{"m.js", "./loop.js", "missing"},
	{"m.js", "./dangling.js", "missing"},
	{"m.js", "./a.js/x.js", "missing"},
	{"m.js", "./a.js?v=1#top", "a.js?v=1#top"},
	{"m.js", "./c%23.js", "c#.js"},
	{"m.js", "./%C3%A9.js", "é.js"},
	{"m.js", "./lib%2Funits.js", "missing"},
	{"m.cjs", "./c#.js", "c#.js"},
	{"m.cjs", "./c%23.js", "missing"},
	{"m.cjs", "./data", "data.json"},
	{"m.cjs", "./kit", "kit.js"},
	{"m.cjs", "./kit/", "kit/index.js"},
	{"kit/m.cjs", ".", "kit/index.js"},
	{"m.js", "path", "external path"},
	{"m.js", "node:test", "external node:test"},
	{"m.cjs", "path/", "node_modules/path/index.js"},
	{"m.cjs", "lone", "node_modules/lone.js"},

	{"lib/m.js", "mine/units", "lib/units.js"},
	{"node_modules/m.js", "mine/units", "node_modules/mine/u.js"},
	{"lib/m.js", "#own", "a.js"},
	{"m.js", "#lib/deep/x", "lib/deep/x.js"},
	{"m.cjs", "#dep", "node_modules/dual/r.js"},
	{"m.js", "#dep/a", "node_modules/shapes/any/a.js"},
	{"m.js", "#fs", "external fs"},
	{"m.js", "#gone", "missing"},
	{"m.js", "#up", "broken"},
	{"node_modules/dual/m.js", "#own", "missing"},

	{"lib/deep/m.js", "dual", "node_modules/dual/i.js"},
	{"m.js", "dual/i.js", "missing"},
	{"m.js", "shapes", "missing"},
	{"m.js", "shapes/icons/sun", "node_modules/shapes/bare/sun.js"},
	{"m.js", "shapes/icons/sun.js", "node_modules/shapes/suffixed/sun.js"},
	{"m.js", "shapes/icons/logo", "node_modules/shapes/exact.js"},
	{"m.js", "shapes/inner/key", "missing"},
	{"m.js", "shapes/twice/any", "node_modules/shapes/any/any.js"},
	{"m.js", "shapes/../exact", "missing"},
	{"m.js", "shapes/%2e%2e/exact", "missing"},
	{"m.js", "shapes/order", "node_modules/shapes/exact.js"},
	{"m.js", "shapes/custom", "node_modules/shapes/exact.js"},
	{"m.js", "shapes/other", "missing"},
	{"m.js", "shapes/nested", "node_modules/shapes/exact.js"},
	{"m.js", "shapes/stop", "missing"},
	{"m.js", "shapes/array", "node_modules/shapes/exact.js"},
	{"m.js", "shapes/absent", "missing"},
	{"m.js", "shapes/empty", "missing"},
	{"m.js", "shapes/escaped", "node_modules/shapes/exact.js"},
	{"m.cjs", "shapes/short", "missing"},
	{"m.js", "shapes/out", "broken"},
	{"m.js", "shapes/sneak", "broken"},
	{"m.js", "shapes/number", "broken"},
	{"m.js", "mixed", "broken"},
	{"m.js", "unparsable", "broken"},
	{"m.js", "bom", "node_modules/bom/a.js"},

	{"m.js", "@s/p", "node_modules/@s/p/lib/index.js"},
	{"m.js", "@s/p/m.js?x", "node_modules/@s/p/m.js?x"},
	{"m.cjs", "@s/p/m", "node_modules/@s/p/m.js"},
	{"m.js", "stale", "node_modules/stale/index.js"},
	{"node_modules/stale/m.js", "@s/p", "node_modules/stale/node_modules/@s/p/start.js"},
	{"node_modules/stale/m.js", "@s/p/only-outer.js", "missing"},
	{"node_modules/stale/m.cjs", "@s/p/only-outer.js", "node_modules/@s/p/only-outer.js"},
	{"m.js", "store", "node_modules/.store/one/node_modules/store/index.js"},
	{"node_modules/.store/one/node_modules/store/index.js", "peer", "node_modules/.store/one/node_modules/peer/index.js"},
	{"m.js", "peer", "missing"},
}

// askNode prints Node's answer to each query, in the form of query.Want.
const askNode = `
import fs from 'node:fs';
import path from 'node:path';
import { createRequire, isBuiltin } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

for (const { Importer, Specifier } of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  const parent = pathToFileURL(Importer);
  try {
    const required = Importer.endsWith('.cjs') && createRequire(parent).resolve(Specifier);
    const url = required ? pathToFileURL(required) : new URL(import.meta.resolve(Specifier, parent));
    if (isBuiltin(url.href)) {
      console.log('external', isBuiltin(Specifier) ? Specifier : url.pathname);
    } else {
      const file = fs.realpathSync(fileURLToPath(url));
      console.log(path.relative('.', file).replaceAll(path.sep, '/') + url.search + url.hash);
    }
  } catch (error) {
    console.log(/INVALID_PACKAGE/.test(error.code) ? 'broken' : 'missing');
  }
}`

func TestAgreesWithNode(t *testing.T) {
	dir := writeTree(t, nodeTree)
	fileURL := "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/")
	queries := append([]query{
		{"m.js", fileURL + "/c%23.js?x", "c#.js?x"},
		{"lib/m.cjs", filepath.Join(dir, "linked", "x"), "lib/deep/x.js"},
	}, nodeQueries...)

	r := New(Options{Dir: dir, Platform: "node", Conditions: []string{"custom"}})
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() { expect(t, r, queries) })
	}
	workers.Wait()

	input, err := json.Marshal(queries)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "--experimental-import-meta-resolve", "--conditions=custom", "--input-type=module", "-e", askNode)
	node.Dir, node.Stdin = dir, bytes.NewReader(input)
	output, err := node.Output()
	answers := strings.Split(strings.TrimSpace(string(output)), "\n")
	if err != nil || len(answers) != len(queries) {
		t.Fatalf("node: %v\n%s", err, output)
	}
	for i, q := range queries {
		if answers[i] != q.Want {
			t.Errorf("%q in %s: Node gives %s, want %s", q.Specifier, q.Importer, answers[i], q.Want)
		}
	}
}
