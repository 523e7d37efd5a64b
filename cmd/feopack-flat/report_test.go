package main

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
)

// A reportPage is a report in a browser, used by keyboard alone.
type reportPage struct{ *browser.Page }

func openReport(p *project, args ...string) reportPage {
	page := reportPage{browser.Open(p.t, p.dir)}
	p.succeed(append(args, "--report", "report.html")...)
	page.Call("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true}, nil)
	page.resize(1200)
	page.Load("report.html")
	page.settle()
	return page
}

func (page reportPage) resize(width int) {
	page.Call("Emulation.setDeviceMetricsOverride", map[string]any{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false}, nil)
}

// settle waits until the page has handled its events and been laid out.
func (page reportPage) settle() {
	page.Evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(done))))")
}

func (page reportPage) press(key string) {
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowRight": 39}
	texts := map[string]string{"Enter": "\r", "/": "/"}
	for _, phase := range []string{"keyDown", "keyUp"} {
		page.Call("Input.dispatchKeyEvent", map[string]any{"type": phase, "key": key, "text": texts[key], "windowsVirtualKeyCode": codes[key]}, nil)
	}
	page.settle()
}

func (page reportPage) focus(selector string) {
	page.Evaluate("document.querySelector(" + strconv.Quote(selector) + ").focus()")
}

func (page reportPage) choose(selector string) {
	page.focus(selector)
	page.press("Enter")
}

func (page reportPage) filter(text string) {
	page.focus("nav a")
	page.press("/")
	page.Call("Input.insertText", map[string]any{"text": text}, nil)
	page.settle()
}

// text returns what the matching elements show, with a line for each.
func (page reportPage) text(selector string) string {
	return page.Evaluate("[...document.querySelectorAll(" + strconv.Quote(selector) + `)].map(e => e.innerText.replace(/\s+/g, ' ').trim()).join('\n')`)
}

func (page reportPage) count(selector string) int {
	count, _ := strconv.Atoi(page.Evaluate("document.querySelectorAll(" + strconv.Quote(selector) + ").length"))
	return count
}

func TestReportPage(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.js":      "export { parse } from './lib/parse.js';\nimport './gone.js';\nexport const cache = [], load = () => import('./lazy.js');",
		"lib/parse.js": "import { units } from './units.js';\nconst cache = new Map();\nexport const parse = text => cache.get(text) ?? units;",
		"lib/units.js": "export const units = [navigator.language, '" + strings.Repeat("x", 400) + "'];",
		"gone.js":      "export const unused = 1;",
		"lazy.js":      "export default 1;",
	})
	page := openReport(p, "main.js", "-o", "dist/out.js")
	equal(t, page.text("nav a"), "Modules 5\nExports 3\nEffects 1\nWrapped 1\nRenames 1\nFiles 1")
	contains(t, page.text("tbody tr"), "gone.js removed 0 24 main.js:2")

	// The treemap is one stop after the choice of measure. Its first tile is the largest folder.
	page.focus("[name=measure]")
	page.press("Tab")
	contains(t, page.text("#treemap :focus"), "lib/")
	page.press("Enter")
	equal(t, page.text("#treemap span"), "units.js\nparse.js")
	page.press("ArrowRight")
	contains(t, page.text(".caption"), "lib/parse.js")
	page.press("Enter")
	equal(t, page.text("dialog[open] li"), "main.js:1\nlib/parse.js")
	page.press("Escape")
	equal(t, page.count("dialog[open]"), 0)
	page.press("Escape")
	contains(t, page.text("#treemap span"), "lazy.js")

	page.choose("thead button")
	equal(t, page.text("td:first-child button"), "gone.js\nlazy.js\nlib/parse.js\nlib/units.js\nmain.js")
	page.resize(340)
	for _, view := range [][]string{
		{"modules", "lib/units.js effects"},
		{"exports", "cache", "load", "parse"},
		{"effects", "lib/units.js 1 statement", "Line 1: it reads a global", "export const units = [navigator.language"},
		{"wrapped", "Only import() reaches it", "lazy.js"},
		{"renames", "cache cache$1 lib/parse.js"},
		{"files", "dist/out.js"},
	} {
		page.choose("nav [href='#" + view[0] + "']")
		contains(t, page.text("main"), view[1:]...)
		equal(t, page.Evaluate("document.documentElement.scrollWidth <= innerWidth"), "true")
	}

	page.filter("UNITS lib")
	equal(t, page.text("nav a"), "Modules 1\nExports 0\nEffects 1\nWrapped 0\nRenames 0\nFiles 0")
	equal(t, page.text("main"), "Nothing matches the filter.")

	backgrounds := map[string]bool{}
	for _, scheme := range []string{"light", "dark"} {
		page.Call("Emulation.setEmulatedMedia", map[string]any{"features": []any{map[string]string{"name": "prefers-color-scheme", "value": scheme}}}, nil)
		backgrounds[page.Evaluate("getComputedStyle(document.body).backgroundColor")] = true
	}
	equal(t, len(backgrounds), 2)
	equal(t, page.Evaluate("performance.getEntriesByType('resource').length"), "0")
}

func TestReportKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const (
		path = "<!--<script></script><img src=x onerror=top.ran=1>&amp;.js"
		text = "</script><!-- <b>/* script */</b> $& <script>top.ran=1</script>"
	)
	if runtime.GOOS == "windows" {
		t.Skip("a path cannot hold markup")
	}
	p := newProject(t)
	p.write(path, fmt.Sprintf("const x = 1;\nexport { x as '%s' };\nconsole.log('%[1]s');", text))
	page := openReport(p, path)
	equal(t, page.text("h1"), path)
	page.choose("tbody button")
	contains(t, page.text("dialog[open]"), path, "console.log('"+text+"');", text+" ")
	page.press("Escape")
	for _, view := range []string{"exports", "effects"} {
		page.choose("nav [href='#" + view + "']")
		contains(t, page.text("main"), text)
		equal(t, page.count("img, b"), 0)
	}
	equal(t, page.count("script"), 2)
	equal(t, page.Evaluate("window.ran"), "undefined")

	// The page holds the same report as the JSON.
	p.succeed(path, "--report", "report.json")
	var held, stored any
	p.check(json.Unmarshal([]byte(page.Evaluate("document.querySelector('#report').textContent")), &held))
	p.check(json.Unmarshal([]byte(p.read("report.json")), &stored))
	equal(t, held, stored)
}

// A page stays quick by drawing little: a page of rows, and no tile too small to see.
func TestReportOfManyModules(t *testing.T) {
	t.Parallel()
	const count = 3000
	p := newProject(t)
	var barrel strings.Builder
	for i := range count {
		p.write(fmt.Sprintf("lib/m%d.js", i), fmt.Sprintf("export const v%d = '%s';", i, strings.Repeat("x", count/(i+1))))
		fmt.Fprintf(&barrel, "export * from './lib/m%d.js';\n", i)
	}
	p.write("main.js", barrel.String())
	page := openReport(p, "main.js")
	equal(t, page.count("tbody tr"), 100)
	if tiles := page.count("#treemap button"); tiles < 100 || tiles > count/2 {
		t.Errorf("the treemap has %d tiles", tiles)
	}
	page.choose(".more")
	equal(t, page.count("tbody tr"), 200)

	// Zooming in on the smaller ones comes to the smallest.
	for zooms := 0; page.count("#treemap .group") > 0; zooms++ {
		if zooms == 10 {
			t.Fatal("zooming gets nowhere")
		}
		page.choose("#treemap .group")
	}
	page.filter("m2999")
	equal(t, page.text("#treemap span"), "m2999.js")
}

func (page reportPage) back() {
	page.Evaluate("new Promise(done => (addEventListener('popstate', done, { once: true }), history.back()))")
	page.settle()
}

func TestReportKeepsItsPlace(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"src/second-entry.js":    "export const anExportWithAVeryLongName" + strings.Repeat("X", 150) + " = 1;",
		"src/big/deep/inner.js":  "export const inner = '" + strings.Repeat("x", 9000) + "';",
		"src/big/deep/beside.js": "export const beside = '" + strings.Repeat("x", 3000) + "';",
		"src/big/outer.js":       "export * from './deep/inner.js';\nexport * from './deep/beside.js';\nexport const outer = 1;",
		"src/gone.js":            "export const gone = 1;",
	})
	barrel := "import './gone.js';\nexport * from './big/outer.js';\n"
	for i := range 60 {
		p.write(fmt.Sprintf("src/small/m%d.js", i), fmt.Sprintf("export const v%d = %[1]d;", i))
		barrel += fmt.Sprintf("export * from './small/m%d.js';\n", i)
	}
	p.write("src/main.js", barrel)
	page := openReport(p, "src/main.js", "src/second-entry.js", "-d", "dist")
	click := func(selector string) {
		page.Evaluate("document.querySelector(" + strconv.Quote(selector) + ").click()")
		page.settle()
	}

	// Each view has a scroll position of its own.
	page.Evaluate("scrollTo(0, 900)")
	click("nav [href='#exports']")
	equal(t, page.Evaluate("scrollY"), "0")
	page.Evaluate("scrollTo(0, 300)")
	page.back()
	equal(t, page.Evaluate("scrollY"), "900")
	click("nav [href='#exports']")
	equal(t, page.Evaluate("scrollY"), "300")

	// A long export leaves room for its entry's name.
	equal(t, page.Evaluate("[...document.querySelectorAll('td.path button')].every(cell => cell.offsetHeight < 30)"), "true")

	// Back closes the dialog, however far it has been followed, and changes nothing behind it.
	click("tbody td:last-child button")
	click("dialog li button")
	page.back()
	equal(t, page.count("dialog[open]"), 0)
	contains(t, page.text("nav [aria-current]"), "Exports")
	// A dialog that is closed by other means leaves no step in the history.
	click("tbody button")
	page.press("Escape")
	page.Evaluate("new Promise(function wait(done) { history.state ? setTimeout(wait, 5, done) : done(); })")
	page.back()
	contains(t, page.text("nav [aria-current]"), "Modules")

	// The treemap stays zoomed in.
	click("#treemap [aria-label^='big/deep/:']")
	zoom := func() string { return page.text(".crumbs button, .crumbs strong") }
	equal(t, zoom(), "src/\nbig/\ndeep/")
	for _, closeDialog := range []func(){func() { page.press("Escape") }, func() { click(".close") }, page.back} {
		click("#treemap button")
		equal(t, page.count("dialog[open]"), 1)
		closeDialog()
		equal(t, zoom(), "src/\nbig/\ndeep/")
	}
	page.filter("inner")
	equal(t, page.text("#treemap span"), "inner.js")
	page.filter("m59")
	equal(t, page.text("#treemap span"), "m59.js")
	page.filter(" ")
	equal(t, zoom(), "src/\nbig/\ndeep/")
	click("[name=measure]:not(:checked)")
	equal(t, zoom(), "src/\nbig/\ndeep/")
	click("[name=measure]:not(:checked)")

	// The filter finds any path in a row, with or without the folder that all share.
	page.filter("big/outer.js:2")
	equal(t, page.text("td:first-child button"), "big/deep/beside.js")
	page.filter("src/gone.js")
	equal(t, page.text("td:first-child button"), "gone.js")

	page.filter("removed")
	contains(t, page.text(".caption"), "None of these modules has code in the bundle")
	click("[name=measure]:not(:checked)")
	contains(t, page.text("#treemap span"), "main.js")
}

func TestReportOfEntriesAndAssets(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"small.js":    "import './register.js';\nimport './a.css';\nexport const small = 1;",
		"register.js": "customElements.define('x-a', class {});\nglobalThis.a = 1;\nglobalThis.b = 2;",
		"large.js":    "console.log('loaded');\nexport { unit } from './units.js';",
		"units.js":    "const units = { en: '" + strings.Repeat("x", 2000) + "' };\nexport const unit = units[navigator.language];",
		"a.css":       "@import './b.css';\n.a { background: url(icon.svg) }",
		"b.css":       ".b { top: 0 }",
		"icon.svg":    "<svg/>",
	})
	page := openReport(p, "small.js", "large.js", "-d", "dist")
	var report struct {
		Entries []struct{ BaseBytes, BaseMinifiedBytes int }
	}
	p.check(json.Unmarshal([]byte(page.Evaluate("document.querySelector('#report').textContent")), &report))
	small := report.Entries[0]

	page.choose("nav [href='#entries']")
	equal(t, page.text("td:first-child"), "large.js\nsmall.js")
	contains(t, page.text("tbody tr"), fmt.Sprintf("small.js dist/small.js %d %d 1", small.BaseBytes, small.BaseMinifiedBytes))

	// The effects start at the dearest entry, and at the module that would save most.
	page.choose("nav [href='#effects']")
	equal(t, page.text("td:first-child button"), "units.js\nlarge.js")
	contains(t, page.text(".fixes"), "Saves 2.1 kB", "units.js:2", "/*#__PURE__*/")
	equal(t, page.count(".fix"), 1)

	page.choose("nav [href='#entries']")
	page.choose("tbody tr:last-child td:last-child button")
	contains(t, page.text("main"), fmt.Sprintf("Every consumer of small.js pays %d B", small.BaseBytes), "No fix is known to be safe", "register.js 3 statements")
	page.choose("td.statement button")
	equal(t, page.count("dialog[open] .effect"), 3)
	page.back()

	page.choose("nav [href='#assets']")
	contains(t, page.text("tbody tr"), "dist/small.css style sheet a.css", "b.css 14 B", "copy icon.svg 6")
	page.choose("nav [href='#modules']")
	page.filter("a.css")
	equal(t, page.text("main td:first-child"), "a.css css")
}
