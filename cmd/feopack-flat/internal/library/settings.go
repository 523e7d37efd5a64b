package library

import (
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
)

// Settings returns the user's settings, with what the builds must know of the plan.
func (l *Library) Settings(user config.Settings) config.Settings {
	input := map[string]any{"library": map[string]any{
		"declared":      l.manifest.keysOf("devDependencies"),
		"manifests":     l.folderManifests(),
		"outputFolders": l.outputFolders(),
		"sourceFolder":  l.disk.absolute(l.disk.sources),
		"sheets":        l.sheetsOfScripts(),
		"spared":        append(l.untouchedFiles(), l.disk.manifests()...),
	}}
	maps.Copy(input, user.Input)
	return config.Settings{Input: input, Outputs: user.Outputs}
}

// outputFolders returns the absolute paths of the folders that --clean empties: dist for dist/esm/index.js.
// It spares those where people keep files of their own, such as bin. The root is there to be refused.
func (l *Library) outputFolders() (folders []string) {
	for _, f := range l.files {
		if topFolder(f.path) == "" || !l.isUsualPlaceOfSources(f.path) {
			folders = append(folders, l.disk.absolute(topFolder(f.path)))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// untouchedFiles returns the absolute paths of the files that package.json names and no build makes.
func (l *Library) untouchedFiles() (paths []string) {
	for _, f := range l.files {
		if f.isOptional && f.input == "" { // If no script imports a sheet, another tool makes this one.
			paths = append(paths, l.disk.absolute(f.path))
		}
	}
	for _, p := range l.untouched {
		switch {
		case !strings.Contains(p.path, "*"):
			paths = append(paths, l.disk.absolute(p.path))
		case slices.ContainsFunc(l.files, func(f *file) bool { return p.fits(f.path) }):
			// "./dist/*" names all that is there, stale or not.
		default:
			for _, name := range l.filesFitting(&p) {
				paths = append(paths, l.disk.absolute(name))
			}
		}
	}
	return paths
}
