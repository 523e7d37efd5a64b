package report

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// A Published is a file as consumers get it. Whatever the output's own
// settings, it is an ES module and is not minified.
type Published struct {
	// Path is absolute.
	Path string
	// Text has traces.
	Text    rope.Text
	Modules []graph.ModuleID
	// HasSideEffects is what the package.json above the file says.
	HasSideEffects bool
}

// A Package is an output as consumers get it.
type Package struct {
	// Files starts with the entries' files.
	Files            []Published
	PreservesModules bool
	Target           compat.Target
	Resolver         *resolve.Resolver
}

// A server serves a package's files to the loader, which parses each of them once for all entries.
type server struct {
	Package
	byID map[string]*servedFile
}

// A servedFile is a published file, and what it takes to measure it.
type servedFile struct {
	Published
	code    graph.Code
	origins *origin.Table
	// scale is nil until an entry has loaded the file.
	scale scale
}

func newServer(p Package) *server {
	s := &server{p, make(map[string]*servedFile, len(p.Files))}
	for _, file := range p.Files {
		served := &servedFile{Published: file, origins: file.Text.Origins()}
		served.code.Text = append([]byte{}, file.Text.String()...)
		s.byID[idOf(file.Path)] = served
	}
	return s
}

// idOf returns a virtual ID, so that nothing on the disk bears on how a file is read.
func idOf(path string) string { return "\x00" + path + ".mjs" }

// Resolve implements [graph.Plugins]. All that is no file of the package is external.
func (s *server) Resolve(request graph.Import) (*graph.Target, error) {
	path := request.Specifier
	if importer := s.byID[request.Importer]; importer != nil && strings.HasPrefix(path, ".") {
		if unescaped, err := url.PathUnescape(path); err == nil {
			path = filepath.Join(filepath.Dir(importer.Path), unescaped)
		}
	}
	if s.byID[idOf(path)] != nil {
		return &graph.Target{Resolution: resolve.Resolution{Path: idOf(path)}}, nil
	}
	return &graph.Target{Resolution: resolve.Resolution{Path: request.Specifier, External: true}}, nil
}

// Load implements [graph.Plugins].
func (s *server) Load(resolution resolve.Resolution) (*graph.Code, error) {
	if file := s.byID[resolution.Path]; file != nil {
		return &file.code, nil
	}
	return nil, nil
}

// MayWait implements [graph.Plugins].
func (s *server) MayWait() bool { return false }

// link links the program that starts at one of the files.
func (s *server) link(ctx context.Context, file int) (*link.Program, error) {
	var log diag.Log
	path := s.Files[file].Path
	options := graph.Options{Dir: filepath.Dir(path), Entries: []graph.EntryFile{{Path: path}}, Resolver: s.Resolver, Plugins: s}
	modules, _ := graph.Load(ctx, options, &log)
	program := link.Link(modules, link.Options{}, &log)
	for _, message := range log.Messages() {
		if !message.IsWarning {
			return nil, errors.New(message.Text)
		}
	}
	parallel.Each(len(program.Modules), func(_, id int) {
		if m := &program.Modules[id]; s.byID[m.Path] != nil && s.byID[m.Path].scale == nil {
			s.byID[m.Path].scale = newScale(m.Info, s.Target)
		}
	})
	return program, ctx.Err()
}
