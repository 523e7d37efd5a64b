package resolve

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// A folder is what is known of one folder. Its path is real, so its parent is too.
type folder struct {
	path, name    string
	parent        *folder // nil at the root
	inNodeModules bool

	listing   lazy[listing]
	own       lazy[*Package] // its package.json
	scope     lazy[*Package] // the nearest package.json
	project   lazy[*Project] // the nearest tsconfig.json
	jsProject lazy[*Project] // the nearest tsconfig.json or jsconfig.json
}

// A lazy is a result that is computed on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   *Error
}

func (l *lazy[T]) get(compute func() (T, *Error)) (T, *Error) {
	l.once.Do(func() { l.value, l.err = compute() })
	return l.value, l.err
}

type listing struct {
	entries []entry // sorted by name
	// probed is set if listing is forbidden. The folder may still be
	// entered, so each name is asked for on its own, and kept here.
	probed *sync.Map
}

type entry struct {
	name string
	mode fs.FileMode
	link *lazy[target] // for a symbolic link or a Windows junction
}

// A target is where a name in a folder leads. The zero target is nowhere.
type target struct {
	path     string // real
	isFolder bool
	problem  error // why a name that may well exist leads nowhere
}

func (f *folder) join(name string) string {
	if f.parent == nil {
		return f.path + name
	}
	return f.path + string(filepath.Separator) + name
}

// folder returns the folder at a clean real path, which need not exist.
func (r *Resolver) folder(path string) *folder {
	r.mu.RLock()
	f := r.folders[path]
	r.mu.RUnlock()
	if f != nil {
		return f
	}
	f = &folder{path: path, name: filepath.Base(path)}
	if up := filepath.Dir(path); up != path {
		f.parent = r.folder(up)
		f.inNodeModules = f.parent.inNodeModules || f.name == "node_modules"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if known := r.folders[path]; known != nil {
		return known
	}
	r.folders[path] = f
	return f
}

// folderOf returns the folder that holds a file with a clean real path.
func (r *Resolver) folderOf(file string) *folder {
	if i := strings.LastIndexByte(file, filepath.Separator); i > len(filepath.VolumeName(file)) {
		return r.folder(file[:i])
	}
	return r.folder(filepath.Dir(file))
}

func (r *Resolver) list(f *folder) (listing, *Error) {
	return f.listing.get(func() (listing, *Error) {
		found, err := r.readDir(f.path)
		switch {
		case errors.Is(err, fs.ErrPermission):
			return listing{probed: new(sync.Map)}, nil
		case err != nil && !leadsNowhere(err):
			return listing{}, r.unreadable(f.path, err)
		}
		entries := make([]entry, len(found))
		for i, e := range found {
			entries[i] = newEntry(e.Name(), e.Type())
		}
		return listing{entries: entries}, nil
	})
}

func newEntry(name string, mode fs.FileMode) entry {
	e := entry{name: name, mode: mode}
	if mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		e.link = new(lazy[target])
	}
	return e
}

// lookup returns where a name in f leads. Names are compared exactly, even
// where the file system ignores letter case.
func (r *Resolver) lookup(f *folder, name string) (target, *Error) {
	l, err := r.list(f)
	if err != nil {
		return target{}, err
	}
	if l.probed != nil {
		probe, _ := l.probed.LoadOrStore(name, new(lazy[target]))
		return probe.(*lazy[target]).get(func() (target, *Error) { return r.follow(f.join(name), false) })
	}
	i, ok := slices.BinarySearchFunc(l.entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
	if !ok {
		return target{}, nil
	}
	e := l.entries[i]
	if e.link != nil {
		return e.link.get(func() (target, *Error) { return r.follow(f.join(name), true) })
	}
	return target{path: f.join(name), isFolder: e.mode.IsDir()}, nil
}

// follow asks the system where a path leads.
func (r *Resolver) follow(path string, isLink bool) (target, *Error) {
	if isLink {
		r.consult(path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && r.options.PreserveSymlinks:
		return target{path: path, isFolder: info.IsDir()}, nil
	case err == nil:
		return target{path: realPath(path), isFolder: info.IsDir()}, nil
	case errors.Is(err, syscall.ELOOP):
		return target{problem: errors.New("it is a symbolic link that leads in a loop")}, nil
	case errors.Is(err, fs.ErrPermission):
		return target{problem: fs.ErrPermission}, nil
	case !leadsNowhere(err):
		return target{}, r.unreadable(path, err)
	case isLink:
		return target{problem: errors.New("it is a symbolic link to nothing")}, nil
	}
	return target{}, nil
}

// leadsNowhere tells a path that does not exist from a system that cannot
// answer, as when it is out of file descriptors.
func leadsNowhere(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.EINVAL)
}

func (r *Resolver) unreadable(path string, err error) *Error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return &Error{Text: fmt.Sprintf("cannot read %s: %v", r.pretty(path), err)}
}
