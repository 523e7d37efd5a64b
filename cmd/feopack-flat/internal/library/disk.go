package library

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A disk answers questions about the package's folder, and lists each folder
// once. Its paths are slash-separated, and relative to the root.
type disk struct {
	root string
	// sources is the folder that holds them.
	sources  string
	listings map[string]listing
	// types holds the "type" of each package.json below the root, by its folder.
	types map[string]string
}

type listing struct {
	// files holds each name under the same name with its ending in lower case.
	files   map[string]string
	folders []string
}

func newDisk(root string) *disk {
	return &disk{root: root, sources: "src", listings: map[string]listing{}, types: map[string]string{}}
}

func (d *disk) absolute(name string) string { return filepath.Join(d.root, filepath.FromSlash(name)) }

func (d *disk) relative(absolute string) string {
	name, _ := filepath.Rel(d.root, absolute)
	return filepath.ToSlash(name)
}

func (d *disk) list(dir string) listing {
	if known, ok := d.listings[dir]; ok {
		return known
	}
	found := listing{files: map[string]string{}}
	entries, _ := os.ReadDir(d.absolute(dir)) // What cannot be listed holds no source.
	for _, entry := range entries {
		name, mode := entry.Name(), entry.Type()
		if mode&fs.ModeSymlink != 0 {
			if info, err := os.Stat(d.absolute(path.Join(dir, name))); err != nil || info.IsDir() {
				continue // A linked folder may lead in a loop, so it is listed only where a path names it.
			}
		}
		if mode.IsDir() {
			found.folders = append(found.folders, name)
		} else {
			found.files[withoutEnding(name)+endingOf(name)] = name
		}
	}
	d.listings[dir] = found
	return found
}

// find returns the file that has a stem and the first of the endings that fits, or "".
func (d *disk) find(stem string, endings ...string) string {
	dir := path.Dir(stem)
	for _, ending := range endings {
		if name, ok := d.list(dir).files[path.Base(stem)+ending]; ok {
			return path.Join(dir, name)
		}
	}
	return ""
}

func (d *disk) isFile(name string) bool { return d.find(withoutEnding(name), endingOf(name)) != "" }

// filesBelow returns the files in a folder and below it, sorted, but for hidden and installed ones.
func (d *disk) filesBelow(dir string) (files []string) {
	found := d.list(dir)
	for _, name := range slices.Sorted(maps.Values(found.files)) {
		if name[0] != '.' {
			files = append(files, path.Join(dir, name))
		}
	}
	for _, name := range found.folders {
		if name[0] != '.' && name != "node_modules" {
			files = append(files, d.filesBelow(path.Join(dir, name))...)
		}
	}
	return files
}

// sourceFolders returns the absolute paths of the folders in which sources were looked for.
func (d *disk) sourceFolders() (folders []string) {
	for dir := range d.listings {
		if topFolder(dir+"/") == d.sources {
			folders = append(folders, d.absolute(dir))
		}
	}
	return folders
}

// typeIn returns the "type" of the package.json in a folder, such as dist/cjs, and whether there is one.
func (d *disk) typeIn(ctx context.Context, dir string) (kind string, exists bool) {
	name := path.Join(dir, manifestName)
	if _, isRead := d.types[dir]; !isRead && d.isFile(name) {
		d.types[dir] = ""
		if inner, err := readManifest(ctx, d.absolute(name)); err == nil {
			d.types[dir] = inner.text("type")
		}
	}
	kind, exists = d.types[dir]
	return kind, exists
}

// manifests returns the absolute paths of the files that typeIn has read.
func (d *disk) manifests() (paths []string) {
	for dir := range d.types {
		paths = append(paths, d.absolute(path.Join(dir, manifestName)))
	}
	return paths
}

// isTracked reports whether git keeps a file.
func (d *disk) isTracked(ctx context.Context, name string) bool {
	return exec.CommandContext(ctx, "git", "-C", d.root, "--literal-pathspecs", "ls-files", "--error-unmatch", "--", name).Run() == nil
}

// topFolder returns the first folder of a path, or "" for a file at the root.
func topFolder(name string) string {
	folder, _, hasFolder := strings.Cut(name, "/")
	if !hasFolder {
		return ""
	}
	return folder
}
