package graph

import (
	"errors"
	"io/fs"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/constenum"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/hoist/internal/typescript"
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
	// readsDeclarations reports that tsc would inline the const enums of declaration files.
	readsDeclarations bool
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

// source returns a task's source, from a cache if it is there. Its Info is nil
// if the file could not be parsed.
func (l *loader) source(w *worker, t *task) *Source {
	r := l.recipe(t)
	switch {
	case t.reading == asText || t.reading == asBytes:
		return l.dataSource(w, t)
	case t.reading == asEnum:
		return l.standIn(w, t, t.code.Text, 0)
	case t.isSheet(w):
		return l.sheetSource(w, t)
	case t.code != nil:
		return l.sourceOfCode(w, t, r)
	case l.Cache != nil:
		return l.cachedSource(w, t, r)
	}
	return l.analyze(w, t, r, l.parse(w, t, r.parse))
}

func (l *loader) cachedSource(w *worker, t *task, r recipe) *Source {
	entry := l.Cache.entry(t.Path)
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

// sourceOfCode parses the code anew for each recipe. Most builds have only one,
// and keeping a tree to copy would cost them its memory.
func (l *loader) sourceOfCode(w *worker, t *task, r recipe) *Source {
	code := t.code
	code.mutex.Lock()
	defer code.mutex.Unlock()
	if code.sources == nil {
		code.sources = map[recipe]*Source{}
	}
	if code.sources[r] == nil {
		code.sources[r] = l.analyzeCode(w, t, r)
	}
	return code.sources[r]
}

// analyzeCode reads what a plugin made as JavaScript, and only if that fails as
// the module's ending says: a plugin may compile TypeScript, or just edit it.
func (l *loader) analyzeCode(w *worker, t *task, r recipe) *Source {
	if t.code.FromPlugin && r.typeScript != (analyze.TypeScript{}) {
		plain := r
		plain.parse.TypeScript, plain.parse.JSX, plain.typeScript = false, false, analyze.TypeScript{}
		if file := l.parse(w, t, plain.parse); file.err == nil {
			return l.analyze(w, t, plain, file)
		}
	}
	return l.analyze(w, t, r, l.parse(w, t, r.parse))
}

func (l *loader) recipe(t *task) recipe {
	r := recipe{suffix: t.Suffix, dir: l.Dir, variant: l.Variant}
	extension := resolve.Extension(t.Path)
	options := &r.parse.Options
	options.TypeScript = resolve.IsTypeScript(t.Path)
	options.JSX = !t.Empty && l.Resolver.AllowsJSX(importerPath(l.Dir, t.Path)) || l.JSX.Mode != "" && !options.TypeScript && !t.isJSON

	switch {
	case t.Empty:
		return recipe{dir: l.Dir, parse: parseRecipe{Options: syntax.Options{Goal: syntax.GoalCommonJS}}}
	case t.isJSON:
		options.Goal, r.parse.json, r.variant.Defines = syntax.GoalDetect, shapeFor(t.usage), nil
	case extension == ".cjs" && !t.isFromPlugin():
		options.Goal = syntax.GoalCommonJS
	case extension == ".mjs" || extension == ".mts" || extension != ".cts" && extension != ".cjs" && t.pkg != nil && t.pkg.Type == "module":
		options.Goal, r.isMarkedES = syntax.GoalModule, true
	default:
		options.Goal = syntax.GoalDetect
	}

	if options.TypeScript || options.JSX {
		r.typeScript, r.readsDeclarations = l.typeScriptSettings(t)
		if l.JSX.Mode != "" {
			l.JSX.applyTo(&r.typeScript)
		}
		r.typeScript.Enabled, r.typeScript.AllowsJSX = options.TypeScript, options.JSX
		r.typeScript.IsMarkedES, r.typeScript.IsMarkedCommonJS = r.isMarkedES, extension == ".cts"
	}
	return r
}

func (l *loader) typeScriptSettings(t *task) (settings analyze.TypeScript, readsDeclarations bool) {
	config, err := l.Resolver.TSConfig(importerPath(l.Dir, t.Path))
	if err != nil {
		l.report(err, nil, diag.WholeFile)
		return settings, false
	}
	return analyze.TypeScript{
		UseDefineForClassFields: config.UseDefineForClassFields,
		ParametersFirst:         config.ParametersFirst,
		VerbatimModuleSyntax:    config.VerbatimModuleSyntax,
		AlwaysStrict:            config.AlwaysStrict,
		NoESModuleInterop:       config.NoESModuleInterop,
		ExperimentalDecorators:  config.ExperimentalDecorators,
		EmitDecoratorMetadata:   config.EmitDecoratorMetadata,
		StrictNullChecks:        config.StrictNullChecks,
		JSX:                     config.JSX,
		JSXFactory:              config.JSXFactory,
		JSXFragmentFactory:      config.JSXFragmentFactory,
		JSXImportSource:         config.JSXImportSource,
	}, !config.IsolatedModules
}

func (l *loader) parse(w *worker, t *task, r parseRecipe) *parsed {
	data, err := t.read()
	file := &parsed{size: len(data)}
	if err == nil {
		data, err = decode(data)
	}
	if err != nil {
		file.err = &syntax.Error{Span: diag.WholeFile, Text: CannotRead(err)}
		return file
	}

	text := data
	data, file.err = asJavaScript(text, r)
	if file.err != nil {
		file.text = string(text)
		return file
	}
	file.mapped = l.newMapped(t.Path, data)
	file.tree, file.err = w.parser.Parse(data, r.Options)
	if file.err != nil {
		file.text, file.tree = string(data), nil
	} else {
		file.text = file.tree.Source
	}
	return file
}

// CannotRead words a failure to read a file, for a message that names the file already.
func CannotRead(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return "cannot read the file: " + err.Error()
}

// read returns a module's bytes: what the plugins made of it, or else its file's.
func (t *task) read() (data []byte, err error) {
	switch {
	case t.Empty:
		return nil, nil
	case t.code == nil:
		return readFile(t.Path)
	case t.code.Text == nil:
		t.code.Text, err = readFile(t.Path)
	}
	return t.code.Text, err
}

// asJavaScript returns the module that stands for a file of another language.
func asJavaScript(text []byte, r parseRecipe) ([]byte, *syntax.Error) {
	if r.json != notJSON {
		return jsonModule(text, r.json)
	}
	return text, nil
}

func (l *loader) analyze(w *worker, t *task, r recipe, file *parsed) *Source {
	source := &Source{
		ID:           IDOf(t.Resolution),
		Path:         t.Path,
		File:         NewFile(l.Dir, t.Path),
		untraced:     file.mapped,
		Size:         file.size,
		IsJSON:       r.parse.json != notJSON,
		IsTypeScript: r.parse.TypeScript,
		IsInstalled:  IsInstalled(t.Path),
		isMarkedES:   r.isMarkedES,
	}
	source.File.ID, source.File.Text = source.ID, file.text
	source.File.Path += t.Suffix
	var log diag.Log
	if file.err != nil {
		message := log.Errorf(source.File, file.err.Span, "%s", file.err.Text).As(diag.ParseError)
		if file.err.Hint != "" {
			message.Note("%s", file.err.Hint)
		}
	} else {
		options := analyze.Options{Defines: r.variant.Defines, TypeScript: r.typeScript}
		enums := new(constenum.Reader)
		if r.readsDeclarations {
			enums.Index, enums.Importer, options.DeclaredEnums = &l.enums, importerPath(l.Dir, t.Path), enums
		}
		draft := w.analyzer.Analyze(file.tree, source.File, options, &log)
		source.declarationFiles = enums.Read
		if r.typeScript.Enabled || r.typeScript.AllowsJSX || draft.Decorated != nil {
			typescript.Plan(draft, source.File, r.typeScript)
		}
		source.takeMapComment(draft)
		source.Info = draft.Finish()
		source.traceThrough(t.code)
	}
	source.messages = log.Messages()
	return source
}
