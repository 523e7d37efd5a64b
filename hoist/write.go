package hoist

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// Write writes the files of builds that had [Options.NoWrite] set. Either all
// are written or none is. The error is an [*Error], or that of ctx.
func Write(ctx context.Context, results ...*Result) error {
	var files []File
	var inputs []string
	var clean cleaning
	dir := ""
	for _, result := range results {
		files, inputs, dir = append(files, result.Files...), append(inputs, result.unsortedInputs()...), result.dir
		clean.folders, clean.spared = append(clean.folders, result.cleaning.folders...), append(clean.spared, result.cleaning.spared...)
	}
	files = withoutRepeats(files)
	if err := checkPaths(files, inputs, dir); err != nil {
		return err
	}
	stale, err := clean.findStale(files, inputs, dir)
	if err != nil {
		return err
	}
	if err := writeFiles(ctx, files, dir); err != nil {
		return err
	}
	return removeStale(stale, dir)
}

// withoutRepeats lists once a file that several outputs make alike, such as an asset or a chunk. An entry is never meant to be made twice.
func withoutRepeats(files []File) (distinct []File) {
	first := make(map[string]*File, len(files))
	for i := range files {
		file := &files[i]
		other := first[file.Path]
		if other == nil {
			first[file.Path] = file
		}
		if other == nil || file.Kind == KindEntry || !bytes.Equal(file.Bytes(), other.Bytes()) {
			distinct = append(distinct, *file)
		}
	}
	return distinct
}

// checkPaths refuses to write one place twice, or over a folder or an input.
func checkPaths(files []File, inputs []string, dir string) error {
	isFile, isFolder := map[string]bool{}, map[string]bool{}
	// replaced holds the files that exist, by their real path in lower case. Only the disk can tell whether case matters.
	replaced := map[string][]string{}
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		real, shown := realPath(file.Path), graph.Relative(dir, file.Path)
		folder := filepath.Dir(real)
		for ; !isFolder[folder] && !isFile[folder]; folder = filepath.Dir(folder) {
			isFolder[folder] = true
		}
		switch stat, err := os.Stat(real); {
		case isFile[real]:
			return failure(shown, "two outputs would be written to this file")
		case isFile[folder]:
			return failure(shown, "cannot write the file: another output takes the place of its folder")
		case isFolder[real] || err == nil && stat.IsDir():
			return failure(shown, "cannot write the file: it is a folder")
		case err == nil:
			replaced[strings.ToLower(real)] = append(replaced[strings.ToLower(real)], file.Path)
		}
		isFile[real] = true
	}
	if len(replaced) == 0 {
		return nil
	}
	for _, input := range inputs {
		for _, path := range replaced[strings.ToLower(input)] {
			if isSameFile(path, input) {
				return failure(graph.Relative(dir, path), "this file is an input, so the output cannot be written to it")
			}
		}
	}
	return nil
}

func isSameFile(path, other string) bool {
	stat, err := os.Stat(path)
	otherStat, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(stat, otherStat)
}

// realPath resolves the links in as much of an absolute path as exists, and
// follows a link whose target is yet to be written.
func realPath(path string) string {
	const maxLinks = 40 // More than that make a loop.
	links := 0
	var follow func(path string) string
	follow = func(path string) string {
		if real, err := resolve.RealPath(path); err == nil {
			return real
		}
		if filepath.Dir(path) == path {
			return path
		}
		parent := follow(filepath.Dir(path))
		path = filepath.Join(parent, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil || links == maxLinks {
			return path
		}
		links++
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		return follow(target)
	}
	return follow(path)
}

// writeFiles writes each file under a temporary name, and renames them once all are complete.
func writeFiles(ctx context.Context, files []File, dir string) error {
	files = slices.DeleteFunc(slices.Clone(files), func(file File) bool { return file.Path == "" })
	staged := make([]stagedFile, len(files))
	defer func() {
		for _, s := range staged {
			s.discard()
		}
	}()
	failed := func(i int, err error) error {
		return failure(graph.Relative(dir, files[i].Path), "cannot write the file: %v", withoutPath(err))
	}

	errs := make([]error, len(files))
	parallel.Each(len(files), func(_, i int) {
		if ctx.Err() == nil {
			errs[i] = staged[i].write(ctx, &files[i])
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return failed(i, errs[i])
	}
	for i := range staged {
		if err := staged[i].commit(); err != nil {
			return failed(i, err)
		}
	}
	return nil
}

// withoutPath returns the cause of an error from package os, for a message that names the file in its own way.
func withoutPath(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// A stagedFile is a file that is complete, but not in its place yet.
type stagedFile struct{ temporary, target string }

func (s *stagedFile) write(ctx context.Context, file *File) error {
	s.target = realPath(file.Path) // A link stays a link.
	old, err := os.Stat(s.target)
	switch {
	case err == nil && !old.Mode().IsRegular():
		return writeToDevice(ctx, s.target, file)
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(s.target), 0o777)
	}
	if err != nil {
		return err
	}

	// The name is not the target's with a suffix, which could be too long.
	temporary, mode := filepath.Join(filepath.Dir(s.target), ".feopack-"+rand.Text()[:10]+".tmp"), permissions(file, old)
	out, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	s.temporary = temporary
	if old != nil {
		_ = out.Chmod(mode) // It undoes the umask. Some file systems have no modes.
	}
	reserve(out, file.Size())
	return writeAndClose(out, file)
}

// permissions returns those of the file that is replaced, if there is one. Whoever may read a command may run it.
func permissions(file *File, old fs.FileInfo) fs.FileMode {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	if file.executable {
		mode |= mode & 0o444 >> 2
	}
	return mode
}

// writeToDevice writes to a device or a pipe, which cannot be replaced. A pipe
// waits for its reader, so the end of ctx leaves the writing behind.
func writeToDevice(ctx context.Context, path string, file *File) error {
	done := make(chan error, 1)
	go func() {
		out, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err == nil {
			err = writeAndClose(out, file)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func writeAndClose(out *os.File, file *File) error {
	_, err := file.WriteTo(out)
	return cmp.Or(err, out.Close())
}

func (s *stagedFile) commit() error {
	if s.temporary == "" {
		return nil
	}
	err := os.Rename(s.temporary, s.target)
	if err == nil {
		s.temporary = ""
	}
	return err
}

func (s *stagedFile) discard() {
	if s.temporary != "" {
		os.Remove(s.temporary)
	}
}

// writePieces gathers small pieces, since a system call costs more than a copy.
func writePieces(w io.Writer, pieces [][]byte) (written int64, err error) {
	const maxBuffer = 256 << 10
	size := 1
	for i := 0; i < len(pieces) && size < maxBuffer; i++ {
		size += len(pieces[i])
	}
	buffer := bufio.NewWriterSize(w, min(size, maxBuffer))
	for _, piece := range pieces {
		n, _ := buffer.Write(piece) // Flush reports the first error.
		written += int64(n)
	}
	err = buffer.Flush()
	return written - int64(buffer.Buffered()), err
}
