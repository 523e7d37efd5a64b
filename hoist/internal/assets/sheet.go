package assets

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
)

// addSheets adds a program's files of styles. With preserved modules it notes each sheet's file in fileNames.
func (c *Collector) addSheets(program render.Program, chunks []*output.Chunk, fileNames map[*css.Sheet]string) {
	if c.options.PreserveModules {
		c.preserveSheets(program, chunks, fileNames)
		return
	}
	for i, entry := range program.Entries {
		m := &program.Modules[entry.Module]
		sheets := sheetsOf(program, entry.Module, chunks[i].Chunk)
		switch paths, isPlanned := c.options.Sheets[c.bundle.Path(chunks[i].FileName)]; {
		case len(sheets) == 0:
		case m.Sheet == nil && !c.options.HasFolder:
			c.log.Errorf(sheets[0].File, diag.WholeFile, "this style sheet needs a file beside the bundle, which has no folder").
				Note("name the output with --file or --dir, or pass --external '*.css'")
		case isPlanned:
			for _, path := range paths {
				file := c.bundle.AddSheetAt(path)
				options := c.cssOptions(file)
				options.Minify = options.Minify || strings.Contains(strings.ToLower(filepath.Base(path)), ".min.")
				c.fill(file, css.Bundle(sheets, options, c.log))
			}
		default:
			file := c.bundle.AddSheetOf(chunks[i])
			c.fill(file, css.Bundle(sheets, c.cssOptions(file), c.log))
		}
	}
}

// preserveSheets gives each sheet a file, at the place that its path has among the modules'.
func (c *Collector) preserveSheets(program render.Program, chunks []*output.Chunk, fileNames map[*css.Sheet]string) {
	var sheets []*css.Sheet
	var files []*output.Sheet
	add := func(sheet *css.Sheet, file *output.Sheet) {
		sheets, files, fileNames[sheet] = append(sheets, sheet), append(files, file), file.FileName
	}
	fileNameOf := func(sheet *css.Sheet) string {
		if fileNames[sheet] == "" {
			name := program.Chunks.Layout.Name(sheet.Path)
			if sheet.IsModule() { // Under its own name, a consumer's bundler would rename its classes again.
				name = name[:len(name)-len(".module.css")] + "_module.css"
			}
			add(sheet, c.bundle.AddSheetAmong(chunks[0], name))
		}
		return fileNames[sheet]
	}
	for i, entry := range program.Entries {
		if sheet := program.Modules[entry.Module].Sheet; sheet != nil {
			add(sheet, c.bundle.AddSheetOf(chunks[i]))
		}
	}
	for _, id := range program.Order {
		if sheet := program.Modules[id].Sheet; sheet != nil && program.Live.Matters(id) {
			fileNameOf(sheet)
		}
	}
	for i := 0; i < len(sheets); i++ { // Each @import may add one.
		options := c.cssOptions(files[i])
		options.SheetURL = func(target *css.Sheet) string { return relativeURL(files[i].FileName, fileNameOf(target)) }
		c.fill(files[i], css.Print(sheets[i], options, c.log))
	}
}

func (c *Collector) cssOptions(file *output.Sheet) css.Options {
	options := css.Options{Minify: c.options.Minify, Maps: c.options.Maps}
	if c.options.HasFolder {
		options.AssetURL = func(path string) string {
			return relativeURL(filepath.ToSlash(c.bundle.Path(file.FileName)), filepath.ToSlash(c.bundle.Path(c.copy(path))))
		}
	}
	return options
}

// relativeURL returns the address of one file of the output in another.
func relativeURL(from, to string) string {
	return strings.ReplaceAll(format.EscapeURL(format.RelativePath(from, to)), " ", "%20")
}

func (c *Collector) fill(file *output.Sheet, result css.Result) {
	file.SetText(result.Text, result.Runs)
	var sources []Source
	for sheet, bytes := range result.Sizes {
		sources = append(sources, Source{sheet.Path, sheet.Size, bytes})
	}
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Compare(a.Path, b.Path) })
	c.Files = append(c.Files, File{Kind: Styles, sheet: file, sources: sources})
}

// warnOfReferences warns of a sheet that is copied as it is, though it names other files by the way from itself.
func (c *Collector) warnOfReferences(path string, content []byte) {
	file := graph.NewFile(c.options.Dir, path)
	file.Text = strings.ReplaceAll(string(content), "\r\n", "\n")
	sheet := css.Parse(file, "", new(diag.Log))
	warn := func(reference css.Reference) {
		if graph.IsRelativeURL(reference.Address) {
			c.log.Warnf(file, reference.Span, "a URL names this sheet, so it is copied as it is, and the copy will not find %q", reference.Address).
				Note("make the sheet an entry")
		}
	}
	for _, rule := range sheet.Imports {
		warn(rule.Reference)
	}
	for _, url := range sheet.URLs {
		warn(url.Reference)
	}
}
