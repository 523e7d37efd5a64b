package hoist

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// This file holds what the command's --library needs of a build. The command does the planning.

// folderManifests returns the package.json files that tell Node the format of an output folder.
func (b *build) folderManifests() (files []File) {
	library := b.settings.Input.Library
	if library == nil {
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(library.Manifests)) {
		files = append(files, File{Path: path, Kind: KindAsset, pieces: [][]byte{[]byte(library.Manifests[path])}})
	}
	return files
}

// promisedSheets returns where the style sheets of each script go. An output knows its folder by the real path.
func (b *build) promisedSheets() map[string][]string {
	library := b.settings.Input.Library
	if library == nil {
		return nil
	}
	inRealFolder := func(path string) string { return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path)) }
	sheets := map[string][]string{}
	for script, paths := range library.Sheets {
		paths = slices.Clone(paths)
		for i := range paths {
			paths[i] = inRealFolder(paths[i])
		}
		sheets[inRealFolder(script)] = paths
	}
	return sheets
}

// promisedFolders returns the folders that a library is built from and into.
func (b *build) promisedFolders() (folders resolve.Folders) {
	if library := b.settings.Input.Library; library != nil {
		folders = resolve.Folders{Source: library.SourceFolder, Outputs: library.OutputFolders}
	}
	return folders
}

// warnOfUndeclaredPackages warns where a library takes in a package that is only
// there by chance, as a dependency of another that the installer has hoisted.
func (b *build) warnOfUndeclaredPackages(s *sealed) {
	if b.settings.Input.Library == nil {
		return
	}
	own, _ := b.resolver.Package(filepath.Join(b.Dir, "package.json"))
	if own == nil {
		return
	}
	isDeclared := func(name string) bool {
		return name == own.Name || slices.Contains(b.settings.Input.Library.Declared, name)
	}
	for id := range s.Modules {
		importer := &s.Modules[id]
		for i, target := range importer.Targets {
			if target == graph.NoModule || importer.Package == nil || importer.Package.Dir != own.Dir || !importer.HasText() {
				continue
			}
			m, request := &s.Modules[target], &importer.Requests[i]
			name := resolve.PackageName(request.Specifier)
			isForeign := m.Kind != graph.External && (m.IsInstalled || m.Package != nil && m.Package.Name == name)
			// An alias or "paths" may give a declared package another name.
			if name == "" || !isForeign || isDeclared(name) || m.Package != nil && isDeclared(m.Package.Name) {
				continue
			}
			b.log.Warnf(importer.File, request.Span, "%q is bundled, but package.json does not list it", name).
				Note(`add it to "dependencies" to leave it as an import, or to "devDependencies" to bundle it`)
		}
	}
}
