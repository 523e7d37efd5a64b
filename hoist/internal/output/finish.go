package output

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

var goals = map[format.Format]minify.Goal{
	format.ES: minify.Module, format.CJS: minify.CommonJS, format.UMD: minify.Universal,
	format.IIFE: minify.Script, format.AMD: minify.Script, format.System: minify.Script,
}

// A Rendered is what [Hooks.RenderChunks] makes of a chunk.
type Rendered struct {
	Code string
	// Map leads from Code to the code that the hook was given. If it is nil, no token has moved.
	Map *sourcemap.Map
}

// finish makes each chunk's text final, but for the placeholders in it: it lowers, calls the hook, and minifies.
func (b *Bundle) finish() error {
	properties := b.mangleProperties()
	if b.log.Failed() {
		return nil
	}
	if b.options.Release != nil && slices.ContainsFunc(b.Chunks, func(c *Chunk) bool { return b.isParsedAgain(c.format) }) {
		b.options.Release()
	}
	parallel.Each(len(b.Chunks), func(_, i int) {
		c := b.Chunks[i]
		if b.isParsedAgain(c.format) {
			options := b.finishOptions(c)
			options.Properties, options.Lower, options.Minify = properties, lowers(c.format), b.minifiesAtOnce()
			b.rewrite(c, options)
		}
		c.frame(c.head(), c.addons.Footer)
	})
	if b.options.Hooks.RenderChunks == nil || b.log.Failed() {
		return nil
	}

	codes := make([]string, len(b.Chunks))
	parallel.Each(len(codes), func(_, i int) { codes[i] = b.Chunks[i].text.String() })
	rendered, err := b.options.Hooks.RenderChunks(b.Chunks, codes)
	if err != nil {
		return err
	}
	parallel.Each(len(codes), func(_, i int) {
		c := b.Chunks[i]
		if rendered[i].Code != codes[i] {
			c.text = rope.Text{b.follow(c, codes[i], rendered[i])}
		}
		if b.options.Minify {
			b.minifyFramed(c, rendered[i].Code)
		}
	})
	return nil
}

// mangleProperties chooses the short names of properties for all chunks.
func (b *Bundle) mangleProperties() map[string]string {
	if b.options.MangleProps == nil {
		return nil
	}
	mangler := finish.NewMangler(b.options.MangleProps)
	for _, c := range b.Chunks {
		mangler.Survey(c.text, b.finishOptions(c), b.log)
		// What one file imports or exports by name, another may read as a property of a namespace.
		mangler.Reserve(c.ExportNames()...)
		for _, dependency := range c.Imports() {
			mangler.Reserve(dependency.Names...)
		}
		for _, id := range c.Chunk.Namespaces {
			for _, export := range c.program.Exports(id).Named {
				mangler.Reserve(export.Name)
			}
		}
	}
	return mangler.Names()
}

func lowers(options *format.Options) bool { return options.Target.Lacking() != 0 }

// minifiesAtOnce reports that no hook stands between lowering and minifying.
func (b *Bundle) minifiesAtOnce() bool {
	return b.options.Minify && b.options.Hooks.RenderChunks == nil
}

// isParsedAgain reports whether rendered text goes to [finish.Run], and so needs traces.
func (b *Bundle) isParsedAgain(options *format.Options) bool {
	return b.options.MangleProps != nil || lowers(options) || b.minifiesAtOnce()
}

func (b *Bundle) finishOptions(c *Chunk) finish.Options {
	return finish.Options{
		Name: c.FileName, Goal: goals[c.format.Format], Target: c.format.Target,
		NoKeepNames: b.options.NoKeepNames, Maps: b.options.Sourcemap.Mode != "",
	}
}

func (b *Bundle) rewrite(c *Chunk, options finish.Options) {
	result := finish.Run(c.text, options, b.log)
	c.text, c.RuntimeSize = result.Text, result.RuntimeSize
}

// head returns the lines that stand before the format's wrapper.
func (c *Chunk) head() string {
	var t rope.Text
	t.Line(c.Hashbang())
	t.Line(c.addons.Banner)
	return t.String()
}

// frame adds what stands outside the format's wrapper.
func (c *Chunk) frame(head, foot string) {
	var t rope.Text
	t.Line(head)
	t.Join(1, c.text)
	t.Line(foot)
	t.End()
	c.text, c.IsExecutable = t, strings.HasPrefix(c.head(), "#!")
}

// follow returns the text that a hook has made of a chunk's code, mapped to the sources.
func (b *Bundle) follow(c *Chunk, code string, rendered Rendered) rope.Part {
	part := rope.Generated(rendered.Code, rope.Code)
	if b.options.Sourcemap.Mode == "" {
		return part
	}
	part.Runs = c.text.Mappings()
	if rendered.Map != nil {
		var maps sourcemap.Builder
		maps.Reset(sourcemap.NewSource(c.FileName, code, sourcemap.MapOf(part.Runs)))
		maps.Follow(rendered.Code, rendered.Map)
		part.Runs = []sourcemap.Run{maps.Finish()}
	}
	return part
}

// minifyFramed minifies a chunk that has its frame. The banner and the footer stay, unless a hook has changed them.
func (b *Bundle) minifyFramed(c *Chunk, code string) {
	input := origin.Input{File: &diag.File{Path: c.FileName, Text: code}}
	if b.options.Sourcemap.Mode != "" {
		input.Source = sourcemap.NewSource(c.FileName, code, sourcemap.MapOf(c.text.Mappings()))
	}
	head, foot := c.head(), strings.TrimRight(c.addons.Footer, "\n")+"\n"
	if !strings.HasPrefix(code, head+"\n") {
		head = ""
	}
	if !strings.HasSuffix(code[len(head):], "\n"+foot) || foot == "\n" {
		foot = ""
	}
	start, end := len(head), len(code)-len(foot)
	part := rope.Generated(code[start:end], rope.Code)
	part.Traces = []origin.Trace{origin.Copied(input, start, end)}

	options, runtimeSize := b.finishOptions(c), c.RuntimeSize
	c.text, options.Minify = rope.Text{part}, true
	b.rewrite(c, options)
	c.RuntimeSize = runtimeSize // The hook has hidden which bytes it is.
	c.frame(head, foot)
}
