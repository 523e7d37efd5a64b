// Package library plans --library: the builds that make every file that a
// package.json promises.
//
// Planning has three steps. The fields are read as promises, each promise finds
// its source and becomes a file, and files that can share chunks become one build.
package library

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// A Library is the plan of one package. It sees one state of the disk.
type Library struct {
	// settings are the user's, with one output. They apply to every file.
	settings hoist.Options
	disk     *disk
	manifest *manifest

	files []*file
	// scripts holds the files that are scripts, by each subpath that leads to them.
	scripts map[string][]*file
	// folderTypes holds the "type" of each output folder that gets a package.json of its own.
	folderTypes map[string]string
	// untouched are the promises that no build keeps, such as "./package.json".
	untouched []promise
	// ownExports matches the specifiers by which the package imports its own files. It may be nil.
	ownExports *regexp.Regexp
	// commandsRunAlone reports that commands share no chunks with the files for other platforms than Node.
	commandsRunAlone bool

	errors, warnings []hoist.Message
}

// Plan reads the package.json in settings.Dir. The result is never nil, so that
// watch mode can ask it for its inputs. The error is a [*hoist.Error] with every fault.
func Plan(ctx context.Context, settings hoist.Options) (*Library, error) {
	l := &Library{settings: settings, scripts: map[string][]*file{}, folderTypes: map[string]string{}}
	if err := l.open(ctx); err != nil {
		return l, err
	}
	l.checkType()
	promises := l.readPromises()
	l.findSourceFolder(promises)
	l.findFiles(ctx, promises)
	if len(l.files) == 0 && len(l.errors) == 0 {
		l.failForNothing()
	}
	if len(l.errors) > 0 {
		return l, &hoist.Error{Messages: l.errors}
	}
	l.ownExports = l.matchOwnExports()
	l.commandsRunAlone = mentions(l.manifest.get("imports").Value, "node")
	return l, nil
}

func (l *Library) open(ctx context.Context) error {
	root, err := filepath.Abs(l.settings.Dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	l.disk = newDisk(root)
	if err != nil {
		return err
	}
	if _, err := os.Stat(l.disk.absolute(manifestName)); errors.Is(err, fs.ErrNotExist) {
		return &hoist.Error{Messages: []hoist.Message{{
			Severity: hoist.SeverityError, Text: "--library builds what package.json promises, and this folder has none",
		}}}
	}
	l.manifest, err = readManifest(ctx, l.disk.absolute(manifestName))
	return err
}

func (l *Library) failForNothing() {
	const example = `for example, "exports": "./dist/index.js" is built from src/index.ts`
	i := slices.IndexFunc(l.untouched, func(p promise) bool { return p.path != manifestName })
	if i < 0 {
		l.fail(config.Member{}, "it promises no file to build", example)
		return
	}
	l.fail(l.untouched[i].at, "there is nothing to build: "+l.untouched[i].path+" would be its own source", example)
}

// Inputs returns the absolute paths of the files that the plan depends on, and
// of the folders in which a new file would change it.
func (l *Library) Inputs() (files, folders []string) {
	return append(l.disk.manifests(), l.disk.absolute(manifestName)), l.disk.sourceFolders()
}

func (l *Library) fail(at config.Member, text string, notes ...string) {
	l.errors = l.appendMessage(l.errors, at, hoist.Message{Severity: hoist.SeverityError, Text: text, Notes: notes})
}

func (l *Library) warn(at config.Member, text string, notes ...string) {
	l.warnings = l.appendMessage(l.warnings, at, hoist.Message{Severity: hoist.SeverityWarning, Text: text, Notes: notes})
}

// appendMessage says a thing once, though several fields may name one file.
func (l *Library) appendMessage(messages []hoist.Message, at config.Member, message hoist.Message) []hoist.Message {
	if slices.ContainsFunc(messages, func(other hoist.Message) bool { return other.Text == message.Text }) {
		return messages
	}
	l.manifest.file.Locate(&message, at)
	return append(messages, message)
}
