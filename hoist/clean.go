package hoist

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A cleaning is what [Options.Clean] asks for. Its paths are absolute.
type cleaning struct {
	folders []string
	// spared are the files that stay although no build writes them.
	spared []string
}

func (b *build) cleaning() (c cleaning) {
	if !b.Clean {
		return c
	}
	if library := b.settings.Input.Library; library != nil {
		return cleaning{library.OutputFolders, library.Spared}
	}
	for _, out := range b.Outputs {
		if out.Dir != "" {
			c.folders = append(c.folders, b.absolute(out.Dir))
		} else if out.File != "" {
			c.folders = append(c.folders, filepath.Dir(b.absolute(out.File)))
		}
	}
	return c
}

// A cleaner finds what is stale in the output folders. Its paths are real.
type cleaner struct {
	dir string
	// kept holds the files that stay and the folders above them, under their paths in lower case.
	kept map[string][]string
	// stale lists a folder before what it holds.
	stale []string
}

// findStale returns what is to be removed once the files are written. It
// refuses a folder that has more in it than what builds write.
func (c cleaning) findStale(files []File, inputs []string, dir string) ([]string, error) {
	if len(c.folders) == 0 {
		return nil, nil
	}
	cleaner := &cleaner{dir: dir, kept: map[string][]string{}}
	for _, file := range files {
		if file.Path != "" {
			cleaner.keep(realPath(file.Path))
		}
	}
	for _, path := range c.spared {
		cleaner.keep(realPath(path))
	}
	slices.Sort(c.folders)
	for _, folder := range slices.Compact(c.folders) {
		if err := cleaner.search(realPath(folder), inputs); err != nil {
			return nil, err
		}
	}
	return cleaner.stale, nil
}

func (c *cleaner) keep(path string) {
	for key := strings.ToLower(path); !slices.Contains(c.kept[key], path); key = strings.ToLower(path) {
		c.kept[key] = append(c.kept[key], path)
		path = filepath.Dir(path)
	}
}

// isKept asks the disk whether Index.js, which is there, is the index.js that is written.
func (c *cleaner) isKept(path string) bool {
	return slices.ContainsFunc(c.kept[strings.ToLower(path)], func(kept string) bool { return kept == path || isSameFile(kept, path) })
}

func (c *cleaner) search(folder string, inputs []string) error {
	refuse := func(what, path string) error {
		err := failure(graph.Relative(c.dir, folder), "--clean refuses this folder: it holds %s%s", what, graph.Relative(c.dir, path))
		err.Messages[0].Notes = []string{"write to a folder that holds nothing but output, such as dist"}
		return err
	}
	if folder == c.dir || isBelow(folder, c.dir) {
		return refuse("the working folder ", c.dir)
	}
	for _, input := range inputs {
		if !isBelow(folder, input) || filepath.Base(input) == "package.json" { // The walk judges those.
			continue
		}
		if _, err := os.Lstat(input); err == nil {
			return refuse("the input ", input)
		}
	}
	return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && path == folder && os.IsNotExist(err):
		case err != nil:
			return failure(graph.Relative(c.dir, path), "--clean cannot look here: %v", withoutPath(err))
		case entry.Name() == ".git" && entry.IsDir(): // The output may be a checkout, as for a web site.
			return filepath.SkipDir
		case entry.Name() == ".git" || path == folder || c.isKept(path):
		case !entry.IsDir() && isSourceName(entry.Name()):
			return refuse("", path)
		case !entry.IsDir() && !entry.Type().IsRegular() && c.isKept(realPath(path)):
			// An output is written through this link.
		default:
			c.stale = append(c.stale, path)
		}
		return nil
	})
}

// isSourceName reports whether no build writes a file of this name. Such a file
// is a source though it may be no input, as a module of types is not.
func isSourceName(name string) bool {
	name = strings.ToLower(name)
	return name == "package.json" || name == "tsconfig.json" || resolve.IsTypeScript(name) && !resolve.IsDeclaration(name) || filepath.Ext(name) == ".jsx"
}

func isBelow(folder, path string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
}

// removeStale removes a link, and never what it leads to.
func removeStale(stale []string, dir string) error {
	for _, path := range slices.Backward(stale) {
		err := os.Remove(path)
		if err == nil || os.IsNotExist(err) {
			continue
		}
		if entries, _ := os.ReadDir(path); len(entries) == 0 { // A folder stays if .git does.
			return failure(graph.Relative(dir, path), "--clean cannot remove this: %v", withoutPath(err))
		}
	}
	return nil
}
