package css

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Options describe a file of styles.
type Options struct {
	Minify, Maps bool
	// AssetURL returns the address of the copy of a file that a url() names. If it is nil, URLs stay.
	AssetURL func(path string) string
	// SheetURL returns the address of a sheet's own file. Only [Print] needs it.
	SheetURL func(*Sheet) string
}

// A Result is the text of a file of styles.
type Result struct {
	Text []byte
	// Runs holds its mappings, if they were asked for.
	Runs []sourcemap.Run
	// Sizes holds the bytes that each sheet takes in it.
	Sizes map[*Sheet]int
}

// Print returns one sheet as a file of its own, in which its @import rules stay.
func Print(sheet *Sheet, options Options, log *diag.Log) Result {
	w := writer{Options: options, log: log, sizes: map[*Sheet]int{sheet: 0}}
	if sheet.hasCharset {
		w.line(charsetRule)
	}
	body := int32(0)
	if len(sheet.Imports) > 0 {
		body = sheet.Imports[len(sheet.Imports)-1].rule.end
	}
	if s := (selection{sheet, tokenRange{0, body}, 0, w.Minify}); s.shrink() {
		w.write(s)
	}
	for _, rule := range sheet.namespaces {
		w.line(rule.text)
	}
	if s := (selection{sheet, tokenRange{body, sheet.eof()}, 0, w.Minify}); s.shrink() {
		w.write(s)
	}
	return w.result()
}

const charsetRule = `@charset "UTF-8";`

func (w *writer) result() Result {
	if w.Minify && len(w.out) > 0 {
		w.generate("\n")
	}
	return Result{w.out, w.runs, w.sizes}
}

// A bundler is the state of one [Bundle].
type bundler struct {
	writer
	path  *path
	isMet map[use]bool
	// excess is the sheet at which the copies became too many.
	excess *Sheet
	// opened counts the rules of the path whose blocks have been written. The others wait for something to hold.
	opened int
	// needsBlankLine reports that the last thing written was a sheet's text, or the end of a block.
	needsBlankLine bool
	head           head
}

// Bundle returns what a browser applies when it is given the sheets in turn, as one sheet.
func Bundle(sheets []*Sheet, options Options, log *diag.Log) Result {
	root := newEmptySheet()
	root.Imports = make([]Import, len(sheets))
	for i, sheet := range sheets {
		root.Imports[i].Target = sheet
	}
	b := &bundler{writer: writer{Options: options, log: log, sizes: map[*Sheet]int{}}, path: newPath(), isMet: map[use]bool{}}
	last := b.findLastCopies(root)
	if b.excess != nil {
		log.Errorf(b.excess.File, diag.WholeFile, "@import rules lead here under too many different conditions: the output would repeat sheets over %d times", maxRepeats)
		return Result{}
	}
	clear(b.isMet)
	b.writeSheet(root, last)

	body := b.writer
	b.out, b.runs = nil, nil
	b.writeHead()
	b.out, b.runs = append(b.out, body.out...), append(b.runs, body.runs...)
	return b.result()
}

// writeSheet writes the first or the last copy of a sheet, with the sheets that it imports.
func (b *bundler) writeSheet(sheet *Sheet, last *lastCopy) {
	s := selection{Sheet: sheet, minify: b.Minify}
	// An earlier anonymous layer is another layer, and for !important it is the one that wins.
	if last == nil && !(sheet.hasAnonymousLayer && sheet.hasImportant) {
		s.only = declaresLayer
	}
	b.head.hasCharset = b.head.hasCharset || sheet.hasCharset
	b.hoistNamespaces(sheet)
	for i := range sheet.Imports {
		rule := &sheet.Imports[i]
		s.end = rule.rule.start
		b.writeRules(s)
		b.writeImport(rule, last.of(i))
		s.start = rule.rule.end
	}
	s.end = sheet.eof()
	b.writeRules(s)
}

func (b *bundler) writeImport(rule *Import, last *lastCopy) {
	if rule.layer != "" {
		b.noteLayers(rule.layer)
	}
	if rule.Target == nil {
		b.hoistImport(rule)
		return
	}
	if b.path.isOpen[rule.Target] && rule.layer != "" {
		rule = &Import{Target: newEmptySheet(), conditions: rule.conditions} // A rule that closes a cycle still declares its layer.
	}
	b.path.follow(rule, func(u use) {
		if last == nil && b.isMet[u] {
			return
		}
		b.isMet[u] = true
		if rule.layer != "" {
			b.openBlocks() // It declares the layer, even if that stays empty.
		}
		b.writeSheet(u.sheet, last)
		if b.opened == len(b.path.rules) {
			b.opened--
			for range rule.blocks() {
				b.line("}")
				b.needsBlankLine = true
			}
		}
	})
}

func (b *bundler) writeRules(s selection) {
	if !s.shrink() {
		return
	}
	for _, rule := range s.layers {
		if s.start <= rule.token && rule.token < s.end {
			b.noteLayers(rule.names)
		}
	}
	b.openBlocks()
	b.separate()
	b.write(s)
	b.needsBlankLine = true
}

func (b *bundler) separate() {
	if b.needsBlankLine {
		b.line("")
	}
	b.needsBlankLine = false
}

// openBlocks writes the at-rules that stand for the conditions of the path.
func (b *bundler) openBlocks() {
	brace := " {"
	if b.Minify {
		brace = "{"
	}
	for ; b.opened < len(b.path.rules); b.opened++ {
		for _, prelude := range b.path.rules[b.opened].blocks() {
			b.separate()
			b.line(prelude + brace)
		}
	}
}
