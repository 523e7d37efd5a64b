package tsc

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// An object is a JSON object.
type object = map[string]any

// defaultOptions reads sources without a tsconfig.json as the bundler does.
var defaultOptions = object{
	"strict": true, "target": "esnext", "module": "preserve", "jsx": "preserve",
	"allowJs": true, "allowImportingTsExtensions": true, "resolveJsonModule": true,
}

// unsetOptions would stop the declarations, change them, or write somewhere else.
var unsetOptions = []string{
	"noEmit", "noEmitOnError", "composite", "incremental", "tsBuildInfoFile", "outFile", "removeComments", "emitBOM",
	"sourceMap", "inlineSourceMap", "inlineSources", "mapRoot", "sourceRoot", "isolatedDeclarations",
	"generateTrace", "generateCpuProfile", "explainFiles", "listEmittedFiles", "traceResolution", "diagnostics", "extendedDiagnostics",
}

// config returns a tsconfig.json that writes declarations to out, and nothing else.
//
// It extends the project's, and does not inherit "references": a referenced project
// is read from its sources, as the bundler reads it, whether or not it has been built.
func (job *Job) config(out string) []byte {
	options := object{
		"declaration": true, "emitDeclarationOnly": true, "declarationMap": true, "noCheck": true, "newLine": "lf",
		// The compiler writes the declarations of a file outside rootDir beside that file.
		"rootDir": filepath.VolumeName(job.Dir) + string(filepath.Separator), "outDir": out, "declarationDir": out,
	}
	config := object{"compilerOptions": options}
	files := slices.Concat(job.Roots, job.findTypes(options))
	if job.Project == nil {
		maps.Copy(options, defaultOptions)
	} else {
		files = append(files, job.extend(config, options)...)
	}
	if paths := job.Resolver.SourcePaths(job.Project, job.Dir); len(paths) > 0 {
		own, _ := options["paths"].(map[string][]string)
		maps.Copy(paths, own)
		options["paths"] = paths
	}
	config["files"] = files
	text, _ := json.Marshal(config) // It holds only text and booleans.
	return text
}

// extend restates what the project says relative to its own folder, and returns its "files".
//
// All that it includes is compiled, tests too, since any file may declare a global that a type is inferred from.
func (job *Job) extend(config, options object) []string {
	project := job.Project
	config["extends"] = project.Path
	for _, name := range unsetOptions {
		if project.Option(name) != "" {
			options[name] = nil
		}
	}
	maps.Copy(options, project.PathOptions())
	if project.AllowsJS() || slices.ContainsFunc(job.Roots, func(root string) bool { return !resolve.IsTypeScript(root) }) {
		options["allowJs"] = true
	}

	files, include, exclude := project.Patterns()
	if files == nil && include == nil {
		include = []string{filepath.Join(job.Dir, "**", "*")}
	}
	for _, dir := range slices.Concat(job.Exclude, []string{project.OutDir, project.DeclarationDir}) {
		holdsRoot := func(root string) bool { return strings.HasPrefix(root, dir+string(filepath.Separator)) }
		if dir != "" && !slices.ContainsFunc(job.Roots, holdsRoot) {
			exclude = append(exclude, dir)
		}
	}
	config["include"], config["exclude"] = append([]string{}, include...), append([]string{}, exclude...)
	return files
}

// findTypes makes up for the config's being elsewhere, since "types" and @types are looked up from its folder.
// It sets typeRoots to their default, and returns the files of the entries of "types" that lie outside those.
func (job *Job) findTypes(options object) (files []string) {
	var types []string
	if job.Project != nil {
		_ = json.Unmarshal([]byte(job.Project.Option("types")), &types) // The compiler reports any other value.
	}
	if job.Project == nil || !strings.HasPrefix(job.Project.Option("typeRoots"), "[") {
		var roots []string
		for dir, last := job.Dir, ""; dir != last; dir, last = filepath.Dir(dir), dir {
			roots = append(roots, filepath.Join(dir, "node_modules", "@types"))
		}
		options["typeRoots"] = roots
	} else if !slices.ContainsFunc(types, func(name string) bool { return strings.HasPrefix(name, ".") }) {
		return nil
	}
	if types != nil {
		options["types"] = slices.DeleteFunc(types, func(name string) bool {
			file := job.Resolver.DeclarationFile(name, filepath.Join(job.Dir, "tsconfig.json"))
			if file != "" {
				files = append(files, file)
			}
			return file != ""
		})
	}
	return files
}
