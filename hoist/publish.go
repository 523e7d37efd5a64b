package hoist

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// This file warns of a package that would not load, or would load something twice.

// warnOfBundledPeers warns where a package's code takes in one that its users must provide.
func (b *build) warnOfBundledPeers(s *sealed) {
	for _, entry := range s.Entries {
		own := s.Modules[entry.Module].Package
		if own == nil || len(own.PeerDependencies) == 0 {
			continue
		}
		isWarned := map[string]bool{}
		for id := range s.Modules {
			m := &s.Modules[id]
			for i, target := range m.Targets {
				if target == graph.NoModule || !m.HasText() || !s.live.Matters(target) {
					continue
				}
				peer := s.Modules[target].Package
				if peer != nil && peer != m.Package && !isWarned[peer.Name] && slices.Contains(own.PeerDependencies, peer.Name) {
					isWarned[peer.Name] = true
					b.log.Warnf(m.File, m.Requests[i].Span, "%q is a peer dependency, but it is bundled, so users will load a second copy", peer.Name).
						Note("pass --external %s, or --packages external", peer.Name)
				}
			}
		}
	}
}

// warnOfWrongExtension warns of code in a file whose name makes tools take it for something else.
func (b *build) warnOfWrongExtension(out *preparedOutput, files []File) {
	for _, file := range files {
		if isCode := file.Kind == KindEntry || file.Kind == KindChunk; isCode && resolve.IsDeclaration(file.Path) {
			b.log.Warnf(&diag.File{Path: graph.Relative(b.Dir, file.Path)}, diag.WholeFile, "this file is named as declarations are, but holds JavaScript").
				Note("with --dts it gets the declarations")
			break
		}
	}
	if b.settings.Input.Library == nil { // Its plan knows which files Node is meant to load.
		b.warnOfPackageType(out, files)
	}
}

// warnOfPackageType warns of the first file that Node would take for an ES module, though it is meant for require().
func (b *build) warnOfPackageType(out *preparedOutput, files []File) {
	if out.Format != FormatCJS && out.Format != FormatUMD {
		return
	}
	for _, file := range files {
		if filepath.Ext(file.Path) != ".js" {
			continue
		}
		if pkg, _ := b.resolver.Package(realPath(file.Path)); pkg == nil || pkg.Type != "module" {
			continue
		}
		advice := "give it the extension .cjs"
		if out.Dir != "" && file.Kind == KindEntry {
			advice += ", with --entryFileNames '[name].cjs'"
		} else if out.Dir != "" {
			advice += ", with --chunkFileNames '[name]-[hash].cjs'"
		}
		b.log.Warnf(&diag.File{Path: graph.Relative(b.Dir, file.Path)}, diag.WholeFile, `Node cannot load %s output from a .js file in a "type": "module" package`, out.Format).
			Note("%s", advice)
		return
	}
}

// warnOfDroppableWrappers warns if "sideEffects" lets a consumer's bundler drop a file that others
// need for its wrapped modules. They reach those through the runtime, so to a bundler the import is unused:
//
//	import "./dep.js"; // __feopack_import__.define({ "./dep.cjs": … });
func (b *build) warnOfDroppableWrappers(out *preparedOutput, program render.Program, chunks []*output.Chunk) {
	if out.Format != FormatES {
		return
	}
	isNeeded := map[*chunk.Chunk]bool{}
	for _, c := range chunks {
		for _, dependency := range c.Chunk.Dependencies {
			if other := dependency.Chunk; other != nil && !other.HasRuntime && c.Chunk.UsesRuntime() {
				isNeeded[other] = true
			}
		}
	}
	var names []string
	first := graph.NoModule
	for _, c := range chunks {
		if !isNeeded[c.Chunk] {
			continue
		}
		modules := slices.Concat(c.Chunk.Defines, c.Chunk.Steps)
		wrapped := slices.IndexFunc(modules, program.Wrapping.Has)
		if wrapped < 0 {
			continue
		}
		path := realPath(out.pathOf(c.FileName))
		if pkg, _ := b.resolver.Package(path); !pkg.HasSideEffects(path) {
			if names == nil {
				first = modules[wrapped]
			}
			names = append(names, graph.Relative(pkg.Dir, path))
		}
	}
	if names != nil {
		b.log.Warnf(program.Modules[first].File, diag.WholeFile, `this module is wrapped, and "sideEffects" in package.json lets consumers drop the files that load it`).
			Note(`keep it external, or list these under "sideEffects": %s`, strings.Join(names, ", "))
	}
}
