package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

// follow watches a build of src/a.js to src/a.mjs that started at a time from now.
func follow(t *testing.T, started time.Duration) (w *Watcher, src string) {
	root := t.TempDir()
	src = filepath.Join(root, "src")
	input := filepath.Join(src, "a.js")
	w, err := New(root)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.Close() })
	build := Build{Started: time.Now().Add(started), Inputs: []string{input}, Outputs: []string{filepath.Join(src, "a.mjs")}}
	if err := errors.Join(os.Mkdir(src, 0o777), os.WriteFile(input, nil, 0o666), w.Follow(build)); err != nil {
		t.Fatal(err)
	}
	return w, src
}

func TestWhatCallsForABuild(t *testing.T) {
	w, src := follow(t, time.Hour)
	for _, test := range []struct {
		name string
		op   fsnotify.Op
		want bool
	}{
		{"a.js", fsnotify.Write, true},
		{"a.js", fsnotify.Remove, true},
		{"a.ts", fsnotify.Create, true},
		{"package.json", fsnotify.Create, true},
		{"a.js", fsnotify.Chmod, false},
		{"a.mjs", fsnotify.Create, false}, // the output
		{".a.js.swp", fsnotify.Create, false},
		{"a.log", fsnotify.Write, false},
		{"b.js", fsnotify.Create, false},
		{".", fsnotify.Rename, true},
	} {
		if got := w.record(fsnotify.Event{Name: filepath.Join(src, test.name), Op: test.op}); got != test.want {
			t.Errorf("%v of %s: got %v", test.op, test.name, got)
		}
	}
	if !slices.Contains(w.change.Paths, filepath.Join(src, "b.js")) {
		t.Error("a cache would not hear of a new file that nothing imports yet")
	}
}

func TestEditDuringTheFirstBuild(t *testing.T) {
	w, src := follow(t, -time.Hour)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	change, err := w.Wait(ctx)
	if err != nil || !slices.Contains(change.Paths, filepath.Join(src, "a.js")) {
		t.Errorf("got %v, %v", change, err)
	}
}

func TestLimitNamesItsSetting(t *testing.T) {
	for _, test := range []struct {
		err          error
		system, want string
	}{
		{syscall.ENOSPC, "linux", "fs.inotify.max_user_watches"},
		{syscall.EMFILE, "linux", "fs.inotify.max_user_instances"},
		{os.NewSyscallError("open", syscall.EMFILE), "darwin", "ulimit -n"},
		{syscall.EIO, "linux", syscall.EIO.Error()},
	} {
		if got := explainLimit(test.err, test.system).Error(); !strings.Contains(got, test.want) {
			t.Errorf("%v on %s: got %q, want %q in it", test.err, test.system, got, test.want)
		}
	}
}
