package library

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// chooseFormat follows Node, but for the files that only bundlers and browsers read.
func (l *Library) chooseFormat(ctx context.Context, f *file) {
	f.formatInNode = l.formatInNode(ctx, f.path)
	isForBundlers := func(p *promise) bool {
		return p.field == "module" || p.isUnder("module") || p.field == "browser" && isNamedES(p.path)
	}
	isForOthers := func(p *promise) bool { return !p.isForCDN() }
	switch ending := endingOf(f.path); {
	case f.kind() != script || ending == ".mjs":
		f.format = f.formatInNode
	case f.isPromisedBy(isForBundlers) && ending != ".cjs" && !f.isPromisedBy(isRequired):
		f.format = hoist.FormatES
	case !f.isPromisedBy(isForOthers), f.field == "browser" && (f.isMinified() || strings.Contains(f.path, "umd")):
		f.format = hoist.FormatUMD
	case f.formatInNode == hoist.FormatCJS && (f.isPromisedBy((*promise).isForCDN) || strings.Contains(path.Base(f.path), ".umd.")):
		f.format = hoist.FormatUMD // It serves require() as well.
	default:
		f.format = f.formatInNode
	}
	if f.format == hoist.FormatUMD && l.globalName() == "" {
		l.fail(f.at, f.path+` needs a global, and the package has no "name"`, "add one, or pass --name")
	}
}

// isNamedES reports a name such as dist/browser.esm.js.
func isNamedES(name string) bool { return typeOfFolderName(name) == "module" }

func isRequired(p *promise) bool {
	return p.field == "main" || p.field == "bin" || p.isUnder("require") && !p.isUnder("module")
}

func (l *Library) formatInNode(ctx context.Context, name string) hoist.Format {
	kind := l.packageType(ctx, name)
	switch ending := endingOf(name); {
	case ending == ".mjs" || ending == ".d.mts":
		return hoist.FormatES
	case ending == ".cjs" || ending == ".d.cts" || kind != "module":
		return hoist.FormatCJS
	}
	return hoist.FormatES
}

// packageType returns the "type" of the package.json that will be nearest to a file.
func (l *Library) packageType(ctx context.Context, name string) string {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if kind, isPlanned := l.folderTypes[dir]; isPlanned {
			return kind
		}
		if kind, exists := l.disk.typeIn(ctx, dir); exists {
			return kind
		}
	}
	return l.manifest.text("type")
}

// planFolderTypes gives a folder that is named after a format the package.json
// without which Node would misread its files:
//
//	{ "type": "module", "exports": { "require": "./dist/cjs/index.js" } }
func (l *Library) planFolderTypes(ctx context.Context, promises []promise) {
	for _, p := range promises {
		wanted := wantedType(&p)
		if wanted == "" || (l.packageType(ctx, p.path) == "module") == (wanted == "module") {
			continue
		}
		for dir := path.Dir(p.path); dir != "."; dir = path.Dir(dir) {
			if _, exists := l.disk.typeIn(ctx, dir); exists {
				break
			}
			disagrees := func(other promise) bool {
				return strings.HasPrefix(other.path, dir+"/") && wantedType(&other) != "" && wantedType(&other) != wanted
			}
			if typeOfFolderName(path.Base(dir)) == wanted && !slices.ContainsFunc(promises, disagrees) {
				l.folderTypes[dir] = wanted
				break
			}
		}
	}
}

// wantedType returns the "type" under which Node reads a .js file as its condition suggests, or "".
func wantedType(p *promise) string {
	switch {
	case endingOf(p.path) != ".js" || p.isUnder("module"):
		return ""
	case p.isUnder("import"):
		return "module"
	case p.isUnder("require"):
		return "commonjs"
	}
	return ""
}

// typeOfFolderName returns "module" for a name such as esm or lib-es2020, "commonjs" for one such as cjs, and else "".
func typeOfFolderName(name string) string {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(c rune) bool { return c < 'a' || c > 'z' }) {
		switch word {
		case "es", "esm", "mjs", "module":
			return "module"
		case "cjs", "commonjs":
			return "commonjs"
		}
	}
	return ""
}

// folderManifests returns the text of each package.json that planFolderTypes has asked for, by its absolute path.
func (l *Library) folderManifests() map[string]string {
	manifests := map[string]string{}
	for dir, kind := range l.folderTypes {
		fields := `"type": "` + kind + `"`
		if l.manifest.get("sideEffects").Value == false {
			fields += `, "sideEffects": false` // Bundlers ask the nearest package.json.
		}
		manifests[l.disk.absolute(path.Join(dir, manifestName))] = "{ " + fields + " }\n"
	}
	return manifests
}
