package resolve

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// A configFile is a tsconfig.json, laid over those that it extends.
type configFile struct {
	options                 compilerOptions
	files, include, exclude setting
	references              value // They are not inherited.
}

type compilerOptions map[string]setting

// A setting is a value in a tsconfig.json.
type setting struct {
	value
	dir string // of the file that sets it
}

// A configLoader reads one tsconfig.json and the files that it extends.
type configLoader struct {
	*Resolver
	loaded map[string]*configFile // nil for a file that is being loaded
	// lenient skips a base that is missing. Packages are published without
	// the development dependencies and the workspace that their sources extend.
	lenient bool
}

func (l *configLoader) load(path string) (*configFile, *Error) {
	file, err := l.readConfig(path)
	if err != nil {
		return nil, err
	}
	l.loaded[path] = nil
	config := &configFile{options: make(compilerOptions), references: file.root.member("references")}
	extends := file.root.member("extends")
	bases := slices.Collect(extends.elements())
	if extends.isSet() && !extends.isArray() {
		bases = []value{extends}
	}
	for _, base := range bases {
		inherited, err := l.loadBase(path, base)
		if err != nil {
			return nil, err
		}
		config.override(inherited)
	}

	at := func(v value) setting { return setting{v, filepath.Dir(path)} }
	own := &configFile{
		options: make(compilerOptions),
		files:   at(file.root.member("files")), include: at(file.root.member("include")), exclude: at(file.root.member("exclude")),
	}
	for name, v := range file.root.member("compilerOptions").members() {
		if want := expectedType(name, v); want != "" {
			return nil, l.broken(path, v.offset, "%q must be %s", name, want)
		}
		own.options[name] = at(v)
	}
	config.override(own)
	l.loaded[path] = config
	return config, nil
}

// override lays what other sets over c.
func (c *configFile) override(other *configFile) {
	maps.Copy(c.options, other.options)
	for list, newer := range map[*setting]setting{&c.files: other.files, &c.include: other.include, &c.exclude: other.exclude} {
		if newer.isSet() {
			*list = newer
		}
	}
}

// loadBase loads an element of the "extends" of the file at path.
func (l *configLoader) loadBase(path string, base value) (*configFile, *Error) {
	if base.text() == "" {
		return nil, l.broken(path, base.offset, `"extends" must be a path, a package or an array of them`)
	}
	s := search{Resolver: l.Resolver, specifier: base.text(), from: l.folderOf(path), kind: Require, trace: new(trace)}
	if !s.baseConfig(strings.ReplaceAll(s.specifier, `\`, "/")) {
		if s.err != nil && !s.err.NotFound {
			return nil, s.err
		}
		if l.lenient {
			return new(configFile), nil
		}
		err := l.broken(path, base.offset, "cannot find %q, which it extends", s.specifier)
		err.Hints = s.explain().Hints
		return nil, err
	}
	config, ok := l.loaded[s.result.Path]
	if !ok {
		return l.load(s.result.Path)
	}
	if config == nil {
		return nil, l.broken(path, base.offset, "extending %q makes a cycle", s.specifier)
	}
	return config, nil
}

// baseConfig resolves an element of "extends".
func (s *search) baseConfig(specifier string) bool {
	if isPath(specifier) {
		return s.configAt(s.from, specifier)
	}
	name, subpath := splitPackage(specifier)
	for f := s.from; f != nil; f = f.parent {
		root := s.descend(f, "node_modules/"+name)
		if root == nil {
			continue
		}
		p := s.packageIn(root)
		if p != nil && p.exports.isSet() {
			if s.exported(p, subpath) && strings.HasSuffix(s.result.Path, ".json") {
				return true
			}
			if s.err != nil && s.err.NotFound {
				s.err = nil // the package may export only its code
			}
		}
		return p != nil && subpath == "." && p.tsconfig != "" && s.configAt(root, p.tsconfig) || s.configAt(root, subpath)
	}
	return false
}

func (s *search) configAt(from *folder, path string) bool {
	f, name := s.walk(from, path)
	if f != nil && name != "" {
		if s.exactly(f, name) || s.exactly(f, name+".json") {
			return true
		}
		f = s.subfolder(f, name)
	}
	return f != nil && s.exactly(f, "tsconfig.json")
}

// expectedType describes what an option that we read must be, if v is something else.
func expectedType(name string, v value) string {
	if !v.isSet() {
		return "" // null takes back an inherited value
	}
	switch name {
	case "useDefineForClassFields", "verbatimModuleSyntax", "esModuleInterop", "experimentalDecorators", "emitDecoratorMetadata":
		if v.raw != "true" && v.raw != "false" {
			return "true or false"
		}
	case "target":
		target := strings.ToLower(v.text())
		if _, err := strconv.Atoi(strings.TrimPrefix(target, "es")); err != nil && target != "esnext" && target != "latest" {
			return `an edition, such as "ES2022", or "ESNext"`
		}
	case "module", "baseUrl", "jsxFactory", "jsxFragmentFactory", "jsxImportSource":
		if !v.isString() {
			return "a string"
		}
	case "customConditions", "moduleSuffixes", "rootDirs":
		if !v.isArray() {
			return "an array of strings"
		}
	case "jsx":
		modes := []string{"react", "react-jsx", "react-jsxdev", "preserve", "react-native"}
		if !slices.Contains(modes, strings.ToLower(v.text())) {
			return "one of " + strings.Join(modes, ", ")
		}
	case "paths":
		valid := v.isObject()
		for _, targets := range v.members() {
			valid = valid && targets.isArray()
		}
		if !valid {
			return "an object of arrays"
		}
	}
	return ""
}

// readConfig reads JSON with comments and trailing commas.
func (l *configLoader) readConfig(path string) (jsonFile, *Error) {
	data, readErr := l.readJSON(path)
	if readErr != nil {
		return jsonFile{}, readErr
	}
	// hujson wants UTF-8 even in comments, and a line break after the last one.
	data = append(bytes.ToValidUTF8(data, []byte("?")), '\n')
	standard, err := hujson.Standardize(data)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		if _, err := hujson.Parse(append(data, "{}"...)); err == nil {
			return jsonFile{path: path}, nil // it holds comments at most
		}
	}
	if err != nil {
		return jsonFile{}, l.broken(path, min(errorOffset(data, err), len(data)-1), "%v", errors.Unwrap(err))
	}
	return l.parseJSON(path, standard)
}

// errorOffset returns the place of an error from hujson, which gives it only as text.
func errorOffset(data []byte, err error) (offset int) {
	var line, column int
	if _, err := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column); err != nil {
		return 0
	}
	for range line - 1 {
		offset += bytes.IndexByte(data[offset:], '\n') + 1
	}
	return offset + column - 1
}
