package graph

import (
	"errors"
	"io/fs"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/lower"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A recipe is all that goes into a [Source] besides the file's text.
type recipe struct {
	parse      parseRecipe
	suffix     string
	dir        string
	variant    Variant
	typeScript analyze.TypeScript
	isMarkedES bool
}

// A parseRecipe is all that goes into a tree besides the file's text.
type parseRecipe struct {
	syntax.Options
	json jsonShape
}

// A parsed is a file's text and tree, or the reason why it has no tree.
type parsed struct {
	mapped *sourcemap.Source
	size   int
	text   string
	tree   *syntax.Tree
	err    *syntax.Error
}

// source returns a task's source, from the cache if it is there. Its Info is
// nil if the file could not be parsed.
func (l *loader) source(w *worker, t *task) *Source {
	r, cache := l.recipe(t), l.Cache
	if cache == nil || t.text != nil {
		return l.analyze(w, t, r, l.parse(w, t, r.parse))
	}
	entry := cache.entry(t.Path)
	entry.Lock()
	defer entry.Unlock()
	if entry.sources[r] == nil {
		if entry.trees[r.parse] == nil {
			entry.trees[r.parse] = l.parse(w, t, r.parse)
		}
		file := *entry.trees[r.parse]
		if file.tree != nil {
			file.tree = file.tree.Clone()
		}
		entry.sources[r] = l.analyze(w, t, r, &file)
	}
	return entry.sources[r]
}

func (l *loader) recipe(t *task) recipe {
	r := recipe{suffix: t.Suffix, dir: l.Dir, variant: l.Variant}
	extension := resolve.Extension(t.Path)
	options := &r.parse.Options
	options.TypeScript = resolve.IsTypeScript(t.Path)
	options.JSX = extension == ".jsx" || extension == ".tsx"

	switch {
	case t.Empty:
		return recipe{dir: l.Dir, parse: parseRecipe{Options: syntax.Options{Goal: syntax.GoalCommonJS}}}
	case t.isJSON():
		options.Goal, r.parse.json, r.variant.Defines = syntax.GoalDetect, shapeFor(t.usage), nil
	case extension == ".cjs":
		options.Goal = syntax.GoalCommonJS
	case extension == ".mjs" || extension == ".mts" || extension != ".cts" && t.pkg != nil && t.pkg.Type == "module":
		options.Goal, r.isMarkedES = syntax.GoalModule, true
	default:
		options.Goal = syntax.GoalDetect
	}

	if options.TypeScript || options.JSX {
		if config, err := l.Resolver.TSConfig(t.Path); err != nil {
			l.report(err, nil, diag.WholeFile)
		} else {
			r.typeScript = analyze.TypeScript{
				UseDefineForClassFields: config.UseDefineForClassFields,
				ParametersFirst:         config.ParametersFirst,
				VerbatimModuleSyntax:    config.VerbatimModuleSyntax,
				AlwaysStrict:            config.AlwaysStrict,
				JSX:                     config.JSX,
				JSXFactory:              config.JSXFactory,
				JSXFragmentFactory:      config.JSXFragmentFactory,
				JSXImportSource:         config.JSXImportSource,
			}
		}
		r.typeScript.Enabled, r.typeScript.AllowsJSX = options.TypeScript, options.JSX
		r.typeScript.IsMarkedES, r.typeScript.IsMarkedCommonJS = r.isMarkedES, extension == ".cts"
	}
	return r
}

func (l *loader) parse(w *worker, t *task, r parseRecipe) *parsed {
	data, err := t.text, error(nil)
	if data == nil && !t.Empty {
		data, err = readFile(t.Path)
	}
	file := &parsed{size: len(data)}
	if err == nil {
		data, err = decode(data)
	}
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = pathError.Err // The message names the file already.
	}
	if err != nil {
		file.err = &syntax.Error{Span: diag.WholeFile, Text: "cannot read the file: " + err.Error()}
		return file
	}

	if r.json != notJSON {
		text := data
		if data, file.err = jsonModule(text, r.json); file.err != nil {
			file.text = string(text)
			return file
		}
	}
	file.mapped = l.newMapped(t.Path, data)
	if file.tree, file.err = w.parser.Parse(data, r.Options); file.err != nil {
		file.text, file.tree = string(data), nil
	} else {
		file.text = file.tree.Source
	}
	return file
}

func (l *loader) analyze(w *worker, t *task, r recipe, file *parsed) *Source {
	source := &Source{
		Path:         t.Path,
		File:         &diag.File{Path: Relative(l.Dir, t.Path) + t.Suffix, Text: file.text},
		untraced:     file.mapped,
		Size:         file.size,
		IsJSON:       r.parse.json != notJSON,
		IsTypeScript: r.parse.TypeScript,
		IsInstalled:  isInstalled(t.Path),
		isMarkedES:   r.isMarkedES,
	}
	var log diag.Log
	if file.err != nil {
		message := log.Errorf(source.File, file.err.Span, "%s", file.err.Text)
		if file.err.Hint != "" {
			message.Note("%s", file.err.Hint)
		}
	} else {
		source.Info = w.analyzer.Analyze(file.tree, source.File, analyze.Options{Defines: r.variant.Defines, TypeScript: r.typeScript}, &log)
		source.Refusals = lower.Plan(source.Info, source.File, lower.Options{TypeScript: r.typeScript, ES5: r.variant.ES5}, &log)
		source.Outline()
		source.takeMapComment(r.variant.InputMaps)
	}
	source.messages = log.Messages()
	return source
}

// checkType reports whether a request may load a file, given its extension and the request's attributes.
func (l *loader) checkType(importer *Source, request *analyze.Request, path string) bool {
	extension := resolve.Extension(path)
	switch extension {
	case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json", "":
	default:
		// Node requires any other file as JavaScript.
		if request.Kind != analyze.Require || extension == ".node" {
			l.log.Errorf(importer.File, request.Span, "cannot bundle %s: it is not JavaScript, TypeScript or JSON", Relative(l.Dir, path)).
				Note("to leave the import as it is, pass --external %s", request.Specifier)
			return false
		}
	}

	tree := importer.Tree
	for _, attribute := range tree.List(tree.At(request.Attributes).A) {
		key, value := tree.StringValue(attribute.A), tree.StringValue(attribute.B)
		switch {
		case key != "type" || value != "json":
			l.log.Errorf(importer.File, attribute.Span, `the only import attribute of a bundled file is type: "json"`)
		case extension != ".json":
			l.log.Errorf(importer.File, attribute.Span, "%s is not a JSON file", Relative(l.Dir, path))
		default:
			continue
		}
		return false
	}
	return true
}
