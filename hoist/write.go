package hoist

import (
	"bufio"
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
)

// Write writes the files of builds that had [Options.NoWrite] set. Either all
// are written or none is. The error is an [*Error], or that of ctx.
func Write(ctx context.Context, results ...*Result) error {
	var files []File
	var inputs []string
	dir := ""
	for _, result := range results {
		files, inputs, dir = append(files, result.Files...), append(inputs, result.unsortedInputs()...), result.dir
	}
	if err := checkPaths(files, inputs, dir); err != nil {
		return err
	}
	return writeFiles(ctx, files, dir)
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
		if cause := errors.Unwrap(err); cause != nil {
			err = cause // The rest names the temporary file.
		}
		return failure(graph.Relative(dir, files[i].Path), "cannot write the file: %v", err)
	}

	errs := make([]error, len(files))
	parallel.Each(len(files), func(_, i int) {
		if ctx.Err() == nil {
			errs[i] = staged[i].write(&files[i])
		}
	})
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return failed(i, errs[i])
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i := range staged {
		if err := staged[i].commit(); err != nil {
			return failed(i, err)
		}
	}
	return nil
}

// A stagedFile is a file that is complete, but not in its place yet.
type stagedFile struct{ temporary, target string }

func (s *stagedFile) write(file *File) error {
	s.target = realPath(file.Path) // A link stays a link.
	path, flags, mode := s.target+"."+rand.Text()[:8]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, fs.FileMode(0o666)
	if file.executable {
		mode = 0o777
	}
	if stat, err := os.Stat(s.target); err == nil && !stat.Mode().IsRegular() {
		path, flags = s.target, os.O_WRONLY // A device or a pipe cannot be replaced.
	} else if err := os.MkdirAll(filepath.Dir(s.target), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	if path != s.target {
		s.temporary = path
		reserve(out, file.Size())
	}
	if _, err := file.WriteTo(out); err != nil {
		out.Close()
		return err
	}
	return out.Close()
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
	buffer := bufio.NewWriterSize(w, 256<<10)
	for _, piece := range pieces {
		n, _ := buffer.Write(piece) // Flush reports the first error.
		written += int64(n)
	}
	err = buffer.Flush()
	return written - int64(buffer.Buffered()), err
}
