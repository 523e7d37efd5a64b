package resolve

import "regexp"

// A Package is a package.json. It never changes.
type Package struct {
	Dir              string // absolute and real
	Name, Version    string
	Type             string // "module", "commonjs" or ""
	Dependencies     []string
	PeerDependencies []string

	folder           *folder
	file             jsonFile
	style            string
	main, module     string
	types, tsconfig  string
	typesVersions    value
	exports, imports value
	browser          value
	sideEffects      value

	exportTable, importTable lazy[*subpathTable]
	browserTable             lazy[*browserTable]
	sideEffectFiles          lazy[*regexp.Regexp]
}

// Package returns the package that a file belongs to, or nil. The file has an
// absolute real path, and need not exist.
func (r *Resolver) Package(file string) (*Package, error) {
	p, err := r.scopeOf(r.folderOf(file))
	if err != nil {
		return nil, err
	}
	return p, nil
}

// scopeOf returns the nearest package at or above f. As in Node, none reaches into its node_modules.
func (r *Resolver) scopeOf(f *folder) (*Package, *Error) {
	if f == nil || f.name == "node_modules" {
		return nil, nil
	}
	return f.scope.get(func() (*Package, *Error) {
		if p, err := r.ownPackage(f); p != nil || err != nil {
			return p, err
		}
		return r.scopeOf(f.parent)
	})
}

func (r *Resolver) ownPackage(f *folder) (*Package, *Error) {
	return f.own.get(func() (*Package, *Error) {
		found, err := r.lookup(f, "package.json")
		if found.path == "" || found.isFolder {
			return nil, err
		}
		data, err := r.readJSON(found.path)
		if err != nil {
			return nil, err
		}
		file, err := r.parseJSON(found.path, data)
		if err != nil {
			return nil, err
		}
		return newPackage(f, file), nil
	})
}

// newPackage reads the fields that matter. As in Node, one of the wrong type counts as missing.
func newPackage(f *folder, file jsonFile) *Package {
	p := &Package{Dir: f.path, folder: f, file: file}
	for key, v := range file.root.members() {
		switch key {
		case "name":
			p.Name = v.text()
		case "version":
			p.Version = v.text()
		case "types", "typings":
			p.types = v.text()
		case "style":
			p.style = v.text()
		case "typesVersions":
			p.typesVersions = v
		case "type":
			if kind := v.text(); kind == "module" || kind == "commonjs" {
				p.Type = kind
			}
		case "dependencies":
			p.Dependencies = v.keys()
		case "peerDependencies":
			p.PeerDependencies = v.keys()
		case "main":
			p.main = v.text()
		case "module":
			p.module = v.text()
		case "tsconfig":
			p.tsconfig = v.text()
		case "exports":
			p.exports = v
		case "imports":
			p.imports = v
		case "browser":
			p.browser = v
		case "sideEffects":
			p.sideEffects = v
		}
	}
	return p
}
