package library

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A group is what the files that share chunks have in common.
type group struct {
	kind kind
	// A file that Node misreads is apart from those that Node loads, which might import it.
	format, formatInNode hoist.Format
	conditions           string // sorted, with commas between
	isMinified           bool
	// ending is set where all files must end alike, and alone is the path of a file that shares nothing.
	ending, alone string
}

// Builds returns the builds that make the files.
func (l *Library) Builds(ctx context.Context) (builds []hoist.Options) {
	var groups []group
	members := map[group][]*file{}
	for _, f := range l.files {
		if f.input == "" {
			continue
		}
		g := l.groupOf(f)
		if members[g] == nil {
			groups = append(groups, g)
		}
		members[g] = append(members[g], f)
	}
	for i, g := range groups {
		build := l.build(ctx, g, members[g])
		if i > 0 {
			build.Outputs[0].Report = "" // One file has room for one output.
		}
		builds = join(builds, build)
	}
	return builds
}

// join adds a build, as another output of one that reads the same graph if there is one.
func join(builds []hoist.Options, build hoist.Options) []hoist.Options {
	for i, other := range builds {
		other.Outputs = build.Outputs
		if reflect.DeepEqual(other, build) {
			builds[i].Outputs = append(builds[i].Outputs, build.Outputs...)
			return builds
		}
	}
	return append(builds, build)
}

func (l *Library) groupOf(f *file) group {
	output := &l.settings.Outputs[0]
	g := group{kind: f.kind(), format: f.format, formatInNode: f.formatInNode, isMinified: f.isMinified() && f.kind() != declaration}
	g.conditions = strings.Join(f.buildConditions(), ",")
	if f.field == "bin" && !l.sharesPortableChunks(f) {
		g.conditions = "node"
	}
	switch {
	case g.kind == styleSheet, g.format == hoist.FormatUMD, l.lacksHashbang(f),
		g.kind == script && output.InlineDynamicImports, f.field == "bin" && output.PreserveModules:
		g.alone = f.path
	case output.PreserveModules:
		g.ending = f.longEnding()
	}
	return g
}

// longEnding returns ".esm.js" for dist/index.esm.js from src/index.ts. Preserved modules
// get it too, so that they do not take the places of those for dist/index.js.
func (f *file) longEnding() string {
	if rest, ok := strings.CutPrefix(path.Base(f.path), path.Base(withoutEnding(f.input))+"."); ok {
		return "." + rest
	}
	return f.ending()
}

// build returns the build of one group, with one output.
func (l *Library) build(ctx context.Context, g group, files []*file) hoist.Options {
	build := l.settings
	build.Outputs = slices.Clone(build.Outputs)
	output := &build.Outputs[0]
	output.Format, output.Minify = g.format, output.Minify || g.isMinified
	output.DTS = g.kind == declaration
	output.Target = cmp.Or(output.Target, l.manifest.target())
	l.applyConditions(&build, g.conditions)
	l.applyDependencies(&build, g)
	if g.format == hoist.FormatUMD {
		output.Name = l.globalName()
	}
	if l.lacksHashbang(files[0]) {
		output.Banner = strings.TrimSuffix("#!/usr/bin/env node\n"+output.Banner, "\n")
	}
	if g.alone != "" {
		build.Entries = []hoist.Entry{{Path: files[0].input}}
		output.File, output.PreserveModules = g.alone, false
	} else {
		l.layOut(ctx, &build, g, files)
	}
	return build
}

func (l *Library) globalName() string {
	return cmp.Or(l.settings.Outputs[0].Name, l.manifest.globalName())
}

func (l *Library) applyConditions(build *hoist.Options, conditions string) {
	for condition := range strings.SplitSeq(conditions, ",") {
		switch condition {
		case "":
		case "browser", "node":
			build.Platform = hoist.Platform(condition)
		case "development", "production":
			define := map[string]string{}
			maps.Copy(define, build.Outputs[0].Define)
			define["process.env.NODE_ENV"] = strconv.Quote(condition)
			build.Outputs[0].Define = define
			fallthrough
		default:
			build.Conditions = append(slices.Clip(build.Conditions), condition)
		}
	}
}

// layOut names the entries and chunks of a group. Chunks go where its library files are, not into bin.
func (l *Library) layOut(ctx context.Context, build *hoist.Options, g group, files []*file) {
	output := &build.Outputs[0]
	output.Dir = commonFolder(files)
	home := output.Dir
	if modules := slices.DeleteFunc(slices.Clone(files), (*file).isCommand); len(modules) > 0 {
		home = commonFolder(modules)
	}
	if home == "." {
		home = path.Dir(files[0].path)
	}
	fromDir := func(name string) string {
		relative, _ := filepath.Rel(output.Dir, name)
		return filepath.ToSlash(relative)
	}

	ending := cmp.Or(g.ending, files[0].ending())
	if slices.ContainsFunc(files, func(f *file) bool { return !strings.HasSuffix(f.path, ending) }) {
		ending = ""
	}
	output.EntryFileNames = "[name]" + ending
	for _, f := range files {
		build.Entries = append(build.Entries, hoist.Entry{Path: f.input, Name: strings.TrimSuffix(fromDir(f.path), ending)})
	}
	chunkName := withoutEnding(cmp.Or(output.ChunkFileNames, "[name]-[hash].js"))
	output.ChunkFileNames = path.Join(fromDir(home), chunkName+l.chunkEnding(ctx, g, home, ending))
	if home != output.Dir {
		output.AssetFileNames = path.Join(fromDir(home), cmp.Or(output.AssetFileNames, "assets/[name]-[hash][extname]"))
	}
	if output.PreserveModules {
		output.PreserveModulesRoot = cmp.Or(output.PreserveModulesRoot, l.disk.sources)
	}
}

// chunkEnding returns one under which Node reads a chunk as it reads the entries.
func (l *Library) chunkEnding(ctx context.Context, g group, home, entryEnding string) string {
	switch {
	case entryEnding != ".mjs" && entryEnding != ".cjs" && l.formatInNode(ctx, path.Join(home, "chunk.js")) == g.formatInNode:
		return ".js"
	case g.format == hoist.FormatES:
		return ".mjs"
	}
	return ".cjs"
}

func commonFolder(files []*file) string {
	folder := path.Dir(files[0].path)
	for _, f := range files {
		for folder != "." && !strings.HasPrefix(f.path, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	return folder
}
