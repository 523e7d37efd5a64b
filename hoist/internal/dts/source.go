package dts

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts/isolated"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// Options say where declarations come from. Paths are absolute and real.
type Options struct {
	Dir      string
	Entries  []string
	Resolver *resolve.Resolver
	// Plugins, if not nil, say what is external. With FromPlugins they also resolve and
	// load every module, and what they load is declarations whatever its ID ends in.
	Plugins     graph.Plugins
	FromPlugins bool
	// OutputDirs hold no sources.
	OutputDirs []string
	Cache      *Cache
}

// Sources gives each file its declarations, once for all outputs of a build.
type Sources struct {
	Options
	ctx    context.Context
	cancel context.CancelFunc
	// started waits for the first run of tsc, and cleaning for the removal of what any run wrote.
	started, cleaning sync.WaitGroup

	loaded map[string]*source
	// compilations holds those that gave a source its declarations, and inputs the files that were read.
	compilations []*compilation
	inputs       []string
}

// A source is the declarations of one file.
type source struct {
	path string
	// file holds the declarations, under the name of the file that they are for. Its tree is nil after a failure.
	file     *diag.File
	tree     *syntax.Tree
	failures []diag.Message

	project *resolve.Project
	// isES reports that Node takes the file for an ES module by its name and package.
	isES bool
	// isDerived reports that package isolated made the declarations, with these problems.
	isDerived bool
	problems  []isolated.Problem
	// isShim reports the body of a "declare module".
	isShim bool

	// origin returns the map from the declarations to the file. It is nil if they are the file.
	origin func() *sourcemap.Map
	mapped *sourcemap.Source
	// referencedFile returns what a triple-slash reference's path names.
	referencedFile func(path string) string
}

// Start begins to compile the entries, beside whatever the caller does next. Call [Sources.Close] after it.
func Start(ctx context.Context, options Options) *Sources {
	s := &Sources{Options: options, loaded: map[string]*source{}}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.started.Go(func() { s.compile(options.Entries) })
	runtime.Gosched() // The build is about to take every core, and tsc would start only after it.
	return s
}

// Close ends the compiler if it still runs, and returns the files that the declarations
// depend on: any that tsc read may change an inferred type. A tsconfig.json may include
// the outputs of an earlier build, which do not count.
func (s *Sources) Close(isOutput map[string]bool) (inputs []string) {
	s.cancel()
	s.started.Wait()
	s.cleaning.Wait()
	for _, c := range s.compilations {
		s.inputs = append(s.inputs, slices.DeleteFunc(c.files(), func(path string) bool { return isOutput[path] || graph.IsInstalled(path) })...)
	}
	return s.inputs
}

// load returns the sources of files.
func (s *Sources) load(paths []string) []*source {
	var missing []string
	for _, path := range paths {
		if s.loaded[path] == nil {
			s.loaded[path] = &source{path: path, file: graph.NewFile(s.Dir, path)}
			missing = append(missing, path)
		}
	}
	s.started.Wait()
	s.compile(missing)
	parsers := make([]syntax.Parser, min(parallel.Workers(), len(missing)))
	parallel.Each(len(missing), func(worker, i int) { s.read(s.loaded[missing[i]], &parsers[worker]) })

	sources := make([]*source, len(paths))
	for i, path := range paths {
		sources[i] = s.loaded[path]
	}
	return sources
}

// A method is a way to get a file's declarations.
type method uint8

const (
	noMethod method = iota
	byReading
	fromJSON
	byDeriving
	byCompiling
	fromPlugins
)

func (s *Sources) methodFor(path string) method {
	if s.FromPlugins {
		return fromPlugins
	}
	project, _ := s.Resolver.Project(path) // read reports the error.
	switch extension := resolve.Extension(path); {
	case resolve.IsDeclaration(path), extension == ".ts" && strings.HasSuffix(graph.Stem(graph.Stem(path)), ".d"): // a.d.css.ts
		return byReading
	case extension == ".json":
		return fromJSON
	case resolve.IsTypeScript(path) && isOn(project, "isolatedDeclarations"):
		return byDeriving
	case resolve.IsTypeScript(path):
		return byCompiling
	case HasTypes(path) && !graph.IsInstalled(path):
		return byCompiling
	}
	return noMethod
}

// HasTypes reports whether a file is of a kind that can have declarations.
func HasTypes(path string) bool { return graph.IsScript(path) || resolve.Extension(path) == ".json" }

// isTyped reports whether tsc loads a file with its importer. It reads JavaScript if the project or an entry asks for that.
func (s *Sources) isTyped(path string) bool {
	if s.FromPlugins || resolve.IsTypeScript(path) {
		return true
	}
	project, _ := s.Resolver.Project(path)
	isJavaScript := func(entry string) bool { return graph.IsScript(entry) && !resolve.IsTypeScript(entry) }
	return s.methodFor(path) == byCompiling && (project == nil || project.AllowsJS() || slices.ContainsFunc(s.Entries, isJavaScript))
}

func isOn(project *resolve.Project, option string) bool {
	return project != nil && project.Option(option) == "true"
}

func (s *Sources) read(src *source, parser *syntax.Parser) {
	pkg, _ := s.Resolver.Package(src.path) // The resolver has reported a broken one on its way here.
	extension := resolve.Extension(src.path)
	src.isES = strings.HasPrefix(extension, ".m") || !strings.HasPrefix(extension, ".c") && extension != ".json" && pkg != nil && pkg.Type == "module"
	src.referencedFile = func(path string) string { return filepath.Join(filepath.Dir(src.path), path) }

	var text []byte
	var err error
	src.project, err = s.Resolver.Project(src.path)
	switch method := s.methodFor(src.path); {
	case method == fromPlugins:
		text, err = s.loadFromPlugins(src.path)
	case err != nil && method != byReading:
	case method == byCompiling:
		text, err = s.compiled(src)
	case method == byDeriving:
		text, err = src.derive(parser)
	case method == fromJSON:
		text, err = jsonDeclarations(src.path)
	default:
		text, err = graph.ReadText(src.path)
	}
	if err != nil {
		src.fail(err)
	}
	if len(src.failures) == 0 {
		src.parse(parser, text)
	}
}

func (s *Sources) loadFromPlugins(id string) ([]byte, error) {
	code, err := s.Plugins.Load(resolve.Resolution{Path: id})
	switch {
	case err != nil:
		return nil, err
	case code == nil || code.Text == nil:
		return graph.ReadText(id)
	}
	return slices.Clone(code.Text), nil
}

// parse gives the source its declarations. It also notes an error among the failures.
func (src *source) parse(parser *syntax.Parser, text []byte) *syntax.Error {
	src.file.Text = string(text)
	tree, syntaxErr := parser.Parse(text, syntax.Options{TypeScript: true, KeepTypes: true, Ambient: true})
	src.tree = tree
	if syntaxErr != nil {
		src.failures = append(src.failures, *src.errorAt(syntaxErr.Span, "%s", syntaxErr.Text))
	}
	return syntaxErr
}

// parseOriginal parses the TypeScript file that the declarations are for.
func (src *source) parseOriginal(parser *syntax.Parser) (*syntax.Tree, error) {
	text, err := graph.ReadText(src.path)
	if err != nil {
		return nil, err
	}
	options := syntax.Options{Goal: syntax.GoalDetect, TypeScript: true, JSX: resolve.Extension(src.path) == ".tsx", KeepTypes: true}
	tree, syntaxErr := parser.Parse(text, options)
	if syntaxErr != nil {
		return nil, syntaxErr
	}
	return tree, nil
}

func (src *source) derive(parser *syntax.Parser) (text []byte, err error) {
	tree, err := src.parseOriginal(parser)
	if err != nil {
		return nil, err
	}
	options := isolated.Options{
		StripInternal: isOn(src.project, "stripInternal"), StrictNullChecks: src.project.StrictNullChecks,
		IsModule: src.isES || resolve.Extension(src.path) == ".cts" || strings.EqualFold(src.project.Option("moduleDetection"), `"force"`),
	}
	src.isDerived = true
	text, src.problems = isolated.Derive(tree, options)
	// Few builds need the map, and deriving twice costs less than always making one.
	src.origin = sync.OnceValue(func() *sourcemap.Map {
		options.Map = new(sourcemap.Builder)
		options.Map.Reset(sourcemap.NewSource(src.path, tree.Source, nil))
		isolated.Derive(tree, options)
		return sourcemap.MapOf([]sourcemap.Run{options.Map.Finish()})
	})
	return text, nil
}

// mapSource returns the declarations as a source of maps, which traces them to their origin.
func (src *source) mapSource() *sourcemap.Source {
	if src.mapped == nil {
		var origin *sourcemap.Map
		if src.origin != nil {
			origin = src.origin()
		}
		src.mapped = sourcemap.NewSource(src.path, src.file.Text, origin)
	}
	return src.mapped
}
