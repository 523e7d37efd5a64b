package library

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// sharesPortableChunks reports whether a command is built with the files for all platforms, and not for Node.
func (l *Library) sharesPortableChunks(command *file) bool {
	return !l.commandsRunAlone && l.hasPortableScript(command.format) && !l.lacksHashbang(command)
}

// hasPortableScript reports whether a script of the format, and no command, is for all platforms.
func (l *Library) hasPortableScript(format hoist.Format) bool {
	return slices.ContainsFunc(l.files, func(f *file) bool {
		return f.kind() == script && f.field != "bin" && f.format == format && len(f.buildConditions()) == 0
	})
}

// SetCommandsApart reports whether Builds has changed, and must run again. A command
// shares the chunks of the portable files while it is the package's own ES modules, which are the same
// on any platform. Other packages and CommonJS files have to be bundled for Node.
func (l *Library) SetCommandsApart(results []*hoist.Result) bool {
	isShared := func(f *file) bool { return f.field == "bin" && l.sharesPortableChunks(f) }
	if l.settings.Platform != "" || !slices.ContainsFunc(l.files, isShared) {
		return false
	}
	dependsOnPlatform := func(input string) bool {
		name, ending := l.disk.relative(input), endingOf(input)
		isForeign := topFolder(name) == ".." || strings.Contains("/"+name, "/node_modules/")
		return ending == ".cjs" || ending == ".cts" || isForeign && (ending == ".js" || ending == ".mjs")
	}
	l.commandsRunAlone = slices.ContainsFunc(results, func(r *hoist.Result) bool { return slices.ContainsFunc(r.Inputs(), dependsOnPlatform) })
	return l.commandsRunAlone
}

// BuildCommandsForNode makes commands share no chunks with the portable files, whatever they import.
func (l *Library) BuildCommandsForNode() { l.commandsRunAlone = true }

func (l *Library) lacksHashbang(f *file) bool {
	if !f.isCommand() || strings.HasPrefix(l.settings.Outputs[0].Banner, "#!") {
		return false
	}
	source, err := os.Open(l.disk.absolute(f.input))
	if err != nil {
		return false // The build reports it.
	}
	defer source.Close()
	start, _ := io.ReadAll(io.LimitReader(source, int64(len("\ufeff#!"))))
	return !strings.HasPrefix(strings.TrimPrefix(string(start), "\ufeff"), "#!")
}

// loadsOutput reports whether a command only starts what is built, as by import("../dist/cli.js").
func (l *Library) loadsOutput(command *file) bool {
	text, _ := os.ReadFile(l.disk.absolute(command.path))
	return slices.ContainsFunc(l.files, func(f *file) bool {
		return !l.isUsualPlaceOfSources(f.path) && strings.Contains(string(text), "./"+topFolder(f.path))
	})
}
