package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/browser"
)

// stylesPage defines computed(url), which lists the styles that a sheet gives to each element.
const stylesPage = `<!doctype html><meta charset="utf-8">
<div class="a"><p class="b sm:c" lang="en">x</p><p></p><p class="1d"></p></div>
<script>
async function computed(href, selector = 'div, p', ...names) {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  await new Promise(done => document.head.append(Object.assign(link, { onload: done, onerror: done })));
  const lines = [];
  for (const element of document.querySelectorAll(selector)) {
    const style = getComputedStyle(element);
    for (const name of names.length > 0 ? names : style) {
      const value = style.getPropertyValue(name), url = value.match(/url\("(.*?)"\)/)?.[1];
      lines.push(name + ': ' + (url ? await (await fetch(url)).text() : value));
    }
  }
  link.remove();
  return lines.join('\n');
}
</script>`

func TestStylesInABrowser(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"index.html": stylesPage,
		"src/main.css": `@charset "utf-8";
			@layer reset, theme;
			@import url(parts/theme.css) layer(theme) supports(display: grid) screen;
			@import "parts/reset.css" layer(reset);
			@import "parts/print.css" print;
			.a > p:nth-child( 2n + 1 ) , .\31 d { margin: 0px 0.50em ; color: #ffcc00 !important }
			.a { --gap:  calc( 1px + 2px * 3 ); --empty: ; flex: 1 0px; display: grid; gap: var(--gap); grid-area: 1 / 2;
				& .sm\:c[lang |= "en"] { padding: calc(0px - -1px) var(--empty) 2px; quotes: "é" " /* " }
				p :hover { top: 1px } @media (min-width: 1px) and (not (color: 0)) { z-index: 1.0; opacity: 0.250 } }
			@future thing { a ; b } .b { left: 3px };`,
		"src/parts/theme.css": `p { width: 20px; background: url("../my image.svg?v=1#x"); mask-image: image-set("near.svg" 1x) }`,
		"src/parts/reset.css": `.a p { width: 10px; height: 5px } @layer`,
		"src/parts/print.css": `p { height: 50px }`,
		"src/parts/near.svg":  "<svg>near</svg>",
		"src/my image.svg":    "<svg>far</svg>",
	})
	page := browser.Open(t, p.dir)
	page.Load("index.html")
	want := page.Evaluate("computed('src/main.css')")
	contains(t, want, "width: 20px", "background-image: <svg>far</svg>", "mask-image: <svg>near</svg>", "row-gap: 7px")
	p.succeed("src/main.css", "-o", "plain/deep/main.css")
	p.succeed("src/main.css", "-d", "small", "--minify")
	p.succeed("src/main.css", "-d", "apart", "--preserveModules")
	for _, file := range []string{"plain/deep/main.css", "small/main.css", "apart/main.css"} {
		equal(t, page.Evaluate("computed('"+file+"')"), want)
	}

	// Random graphs of imports, with diamonds, cycles, conditions and layers.
	const graphs = 25
	var entries []string
	for seed := range graphs {
		entries = append(entries, writeRandomSheets(p, seed))
	}
	p.succeed(append(entries, "-d", "plain")...)
	p.succeed(append(entries, "-d", "small", "--minify")...)
	for seed := range graphs {
		computed := func(dir string) string {
			return page.Evaluate(fmt.Sprintf("computed('%s/g%d-0.css', 'div', '--p0', '--p1', '--p2', '--p3', '--p4', '--p5')", dir, seed))
		}
		if want := computed("src"); computed("plain") != want || computed("small") != want {
			t.Errorf("graph %d computes\n%s\nand not\n%s\nfrom\n%s", seed, computed("plain"), want, p.read(fmt.Sprintf("plain/g%d-0.css", seed)))
		}
	}
}

// writeRandomSheets writes sheets that compete for a few properties, and returns the first one's path.
func writeRandomSheets(p *project, seed int) string {
	const sheets = 5
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for sheet := range sheets {
		var text strings.Builder
		text.WriteString(pick("", "", "", "@layer y, x;\n"))
		for range random.IntN(3) + max(2-sheet, 0) {
			layer := pick("", "", "", "", "layer", "layer(x)", "layer(y)")
			condition := pick("", "", "", "", "screen", "print", "supports(top: 0)", "supports(top: none)")
			fmt.Fprintf(&text, "@import 'g%d-%d.css' %s %s;\n", seed, random.IntN(sheets), layer, condition)
		}
		for rule := range 4 {
			block := fmt.Sprintf("div { --p%d: s%dr%d%s }", random.IntN(6), sheet, rule, pick("", "", "", " !important"))
			fmt.Fprintf(&text, pick("%s", "%s", "@layer x { %s }", "@layer y { %s }", "@layer { %s }", "@media screen { @layer z { %s } }")+"\n", block)
		}
		p.write(fmt.Sprintf("src/g%d-%d.css", seed, sheet), text.String())
	}
	return fmt.Sprintf("src/g%d-0.css", seed)
}

func TestStylesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	sources := files{
		"main.js":      "import { a } from './A.MODULE.CSS';\nconsole.log(a);\n",
		"A.MODULE.CSS": "@import './é b.css';\n/*! one\n   two */\n.a {\n  content: 'b\\\nc';\n}\n",
		"é b.css":      "@charset \"utf-8\";\n.b {\n  color: red;\n}\n",
	}
	clean, saved := newProject(t, sources), newProject(t)
	for name, text := range sources {
		saved.write(name, "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))
	}
	for _, args := range [][]string{{"main.js", "-d", "dist", "-m"}, {"main.js", "-d", "dist", "-m", "--minify"}} {
		clean.succeed(args...)
		saved.succeed(args...)
		for _, file := range []string{"dist/main.js", "dist/main.css", "dist/main.css.map"} {
			equal(t, saved.read(file), clean.read(file))
		}
	}
	contains(t, clean.read("dist/main.css"), "."+clean.node("dist/main.js")+"{")
}

func TestWorkersInABrowser(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"src/main.js": `import { twice } from './math.js';
			const answer = worker => new Promise((resolve, reject) => Object.assign(worker, { onmessage: event => resolve(event.data), onerror: reject }));
			window.answers = Promise.all([
				twice(1),
				answer(new Worker(new URL('./jobs/classic.js', import.meta.url))),
				answer(new Worker(new URL('./jobs/module.ts', import.meta.url), { type: 'module' })),
			]);`,
		"src/math.js":         "export const twice = n => 2 * n;",
		"src/jobs/classic.js": "import { twice } from '../math.js';\nfetch(new URL('n.txt', import.meta.url)).then(r => r.text()).then(n => postMessage(twice(n)));",
		"src/jobs/n.txt":      "2",
		"src/jobs/module.ts":  "const { twice } = await import('../math.js');\npostMessage(twice(3 as number));\nexport {};",
		"es.html":             `<script type="module" src="es/main.js"></script>`,
		"iife.html":           `<script src="iife/main.js"></script>`,
	})
	p.succeed("src/main.js", "-d", "es", "--chunkFileNames", "chunks/[name]-[hash].js", "--failAfterWarnings")
	p.succeed("src/main.js", "-o", "iife/main.js", "-f", "iife", "--minify", "--failAfterWarnings")
	page := browser.Open(t, p.dir)
	for _, file := range []string{"es.html", "iife.html"} {
		page.Load(file)
		equal(t, page.Evaluate("answers"), "2,4,6")
	}
}

func TestWatchFollowsAssets(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"main.js": `import { a } from './a.module.css';
			import note from './note.txt' with { type: 'text' };
			new Worker(new URL('./job.js', import.meta.url));
			console.log(a, note, new URL('./data.bin', import.meta.url), import('./pages/' + location.hash + '.js'));`,
		"a.module.css": "@import 'deep/base.css';\n.a { composes: b from './b.module.css' }",
		"b.module.css": ".b { top: 0 }", "deep/base.css": "p { mask: url(icon.svg) }", "deep/icon.svg": "",
		"note.txt": "", "data.bin": "data", "job.js": "", "pages/a.js": "",
	})
	w := p.start(p.feopack("main.js", "-o", "dist/out.js", "--watch"))
	w.awaitCode("pages/a.js")
	for name, text := range map[string]string{
		"b.module.css": ".b { composes: new-class from global }", "deep/base.css": "p { mask: url(icon.svg); top: new-value }", "deep/icon.svg": "new-icon",
		"note.txt": "new-note", "data.bin": "new-data", "job.js": "postMessage('new-job')", "pages/b.js": "console.log('new-page')",
	} {
		p.write(name, text)
		word := regexp.MustCompile(`new-\w+`).FindString(text)
		w.await(func(string) bool {
			return slices.ContainsFunc(p.list("dist"), func(file string) bool { return strings.Contains(p.read("dist/"+file), word) })
		})
	}
}
