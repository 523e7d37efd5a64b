package hoist_test

import (
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// TestText pins what bundles look like, since that is the point of them. The fixtures test what they do.
func TestText(t *testing.T) {
	for _, test := range []struct {
		name    string
		format  hoist.Format
		sources tree
		want    string
	}{
		{"layout stays and gaps close", hoist.FormatES, tree{
			"main.js": "// The entry.\nimport { side } from './side.js';\nimport './side.js';\n\n/** The area. */\nexport const area = side ** 2; // m²\n\nexport { side };\n",
			"side.js": "\n\nexport  const side =\n\tMath.random();\n\n// Nobody needs this.\nexport function unused() {}\n",
		}, "const side =\n\tMath.random();\n\n// The entry.\n\n/** The area. */\nconst area = side ** 2; // m²\n\nexport { area, side };\n"},

		{"only clashing names change", hoist.FormatES, tree{
			"main.js":  "import * as other from './other.js';\nexport class Box {}\nexport function make() {}\nconst helper = () => other.all;\nconsole.log(helper());\n",
			"other.js": "class Box {}\nfunction make() {}\nfunction helper() { return [Box, make]; }\nexport const all = helper();\n",
		}, "let Box$1 = class Box {};\nvar make$1 = function make() {};\nfunction helper() { return [Box$1, make$1]; }\nconst all = helper();\n\n" +
			"class Box {}\nfunction make() {}\nconst helper$1 = () => all;\nconsole.log(helper$1());\n\nexport { Box, make };\n"},

		{"a style without semicolons keeps it", hoist.FormatES, tree{
			"main.js": "export const a = 1\nexport const b = 2\nexport default function () {}\n",
		}, "const a = 1\nconst b = 2\nexport default function () {}\n\nexport { a, b };\n"},

		{"a plain await needs no runtime", hoist.FormatES, tree{
			"main.js": "import { data } from './data.js';\nconsole.log(data);\n",
			"data.js": "export const data = await load();\n",
		}, "const data = await load();\nawait void 0;\n\nconsole.log(data);\n"},

		{"cjs", hoist.FormatCJS, tree{
			"main.js": "import { join } from 'node:path';\nexport let root = join('a');\nexport const move = (to) => (root = to);\n",
		}, "\"use strict\";\n\nconst path = require(\"node:path\");\n\nlet root = (0, path.join)('a');\nconst move = (to) => (root = to);\n\n" +
			"exports.move = move;\nObject.defineProperty(exports, \"root\", { enumerable: true, get: function () { return root; } });\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := newWorkspace(t, test.sources)
			w.equal(string(w.build(w.options("main.js", hoist.Output{Format: test.format})).Files[0].Bytes()), test.want)
		})
	}
}
