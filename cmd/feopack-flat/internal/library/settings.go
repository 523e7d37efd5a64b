package library

import (
	"maps"
	"path"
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
		"spared":        append(l.untouchedFiles(), l.disk.manifests()...),
	}}
	maps.Copy(input, user.Input)
	return config.Settings{Input: input, Outputs: user.Outputs}
}

// outputFolders returns the absolute paths of the folders that --clean empties: dist for
// dist/esm/index.js. It spares bin, where people keep scripts of their own.
func (l *Library) outputFolders() (folders []string) {
	for _, f := range l.files {
		folder := l.disk.absolute(topFolder(f.path))
		if topFolder(f.path) != "bin" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// untouchedFiles returns the absolute paths of the files that package.json names and no build makes.
func (l *Library) untouchedFiles() (paths []string) {
	for _, p := range l.untouched {
		if before, _, isPattern := strings.Cut(p.path, "*"); !isPattern {
			paths = append(paths, l.disk.absolute(p.path))
		} else if endingOf(p.path) != "" { // "./dist/*" names all that is there, stale or not.
			for _, name := range l.disk.filesBelow(path.Dir(before + "*")) {
				if _, fits := matchStar(p.path, name); fits {
					paths = append(paths, l.disk.absolute(name))
				}
			}
		}
	}
	return paths
}
