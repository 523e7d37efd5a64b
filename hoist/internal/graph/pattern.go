package graph

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// IsMatch reports whether a request is for one of the files that fit a computed import().
// Those of one call follow each other.
func (s *Source) IsMatch(request int) bool { return request >= len(s.Requests)-s.matches }

// ComputedCalls returns each import() and require() of no constant string, in source order, even if files fit it.
func (s *Source) ComputedCalls() []syntax.NodeID {
	calls := slices.Clone(s.ComputedRequests)
	for _, request := range s.Requests[len(s.Requests)-s.matches:] {
		calls = append(calls, request.Node)
	}
	slices.SortFunc(calls, func(a, b syntax.NodeID) int { return int(s.Tree.At(a).Start - s.Tree.At(b).Start) })
	return slices.Compact(calls)
}

// expandPatterns gives a source a request for each file that fits one of its computed import() calls:
//
//	import(`./locale/${language}.js`) // requests "./locale/de.js" and "./locale/fr.js"
//
// It returns a copy, since the files may change while the source stays cached.
func (t *task) expandPatterns(source *Source) *Source {
	expanded := source
	for _, call := range source.ComputedRequests {
		pattern := patternOf(source.Tree, call)
		if pattern == nil || IsVirtual(source.Path) {
			continue
		}
		request := analyze.Request{Kind: analyze.DynamicImport, Node: call}
		request.Span = source.Tree.At(source.Tree.ImportCall(call).Specifier).Span
		if !IsBundleable(pattern[len(pattern)-1]) && readingOf(source.Tree, &request) == byExtension {
			continue
		}
		specifiers := t.findMatches(pattern)
		if len(specifiers) == 0 {
			continue
		}
		if expanded == source {
			expanded = new(*source)
			expanded.Info = new(*source.Info)
			expanded.Requests, expanded.ComputedRequests = slices.Clone(source.Requests), slices.Clone(source.ComputedRequests)
		}
		expanded.ComputedRequests = slices.DeleteFunc(expanded.ComputedRequests, func(other syntax.NodeID) bool { return other == call })
		for _, request.Specifier = range specifiers {
			expanded.Requests = append(expanded.Requests, request)
		}
		expanded.matches += len(specifiers)
	}
	return expanded
}

// findMatches returns the specifiers of the files that fit a pattern, sorted.
func (t *task) findMatches(pattern pattern) (specifiers []string) {
	folder, _ := path.Split(pattern[0])
	root := filepath.Join(filepath.Dir(t.Path), filepath.FromSlash(folder))
	fits, isDeep := compilePattern(pattern)
	t.searched(root)
	// A folder that cannot be read holds no match.
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (!isDeep || entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.IsDir():
			t.searched(filepath.Join(root, filepath.FromSlash(name)))
		case resolve.IsDeclaration(name) || strings.HasPrefix(entry.Name(), "."):
		case fits.MatchString(folder + name):
			specifiers = append(specifiers, folder+name)
		case resolve.IsTypeScript(t.Path) && fits.MatchString(folder+compiledName(name)):
			specifiers = append(specifiers, folder+compiledName(name))
		}
		return nil
	})
	slices.Sort(specifiers)
	return slices.Compact(specifiers)
}

// searched makes a folder an input. The separator at its end says that any new file in it matters.
func (t *task) searched(folder string) {
	t.folders = append(t.folders, folder+string(filepath.Separator))
}

// compilePattern returns what matches a pattern's specifiers, and whether they can be in subfolders.
// A value that starts a name may hold slashes, as "en/us" in `./locale/${name}.js` does.
func compilePattern(pattern pattern) (fits *regexp.Regexp, isDeep bool) {
	expression := "^" + regexp.QuoteMeta(pattern[0])
	for i, text := range pattern[1:] {
		value := "[^/]*"
		if strings.HasSuffix(pattern[i], "/") {
			value, isDeep = ".*", true
		}
		expression += value + regexp.QuoteMeta(text)
		isDeep = isDeep || strings.Contains(text, "/")
	}
	return regexp.MustCompile(expression + "$"), isDeep
}

// compiledName returns the name by which TypeScript imports a file: "a.js" for "a.ts".
func compiledName(name string) string {
	if !resolve.IsTypeScript(name) {
		return name
	}
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension) + strings.Replace(strings.TrimSuffix(extension, "x"), "t", "j", 1)
}

// A pattern is the fixed texts of a computed specifier. An unknown value stands between each two.
//
//	import(`./locale/${language}.js`)     // "./locale/", ".js"
//	import("./locale/" + language + ".js") // the same
type pattern []string

// patternOf returns the pattern of a computed import() whose folder and ending are fixed, or nil.
func patternOf(tree *syntax.Tree, call syntax.NodeID) pattern {
	if tree.Kind(call) != syntax.ImportCall || isLeftAlone(tree, tree.At(call).Span) {
		return nil
	}
	// Other options would have to run, whichever file is chosen.
	if options := tree.ImportCall(call).Options; options != syntax.None && tree.Kind(tree.PropertyValue(tree.PropertyValue(options, "with"), "type")) != syntax.String {
		return nil
	}
	texts := pattern{""}
	for _, operand := range concatenated(tree, tree.ImportCall(call).Specifier) {
		switch tree.Kind(operand) {
		case syntax.String:
			texts[len(texts)-1] += tree.StringValue(operand)
		case syntax.TemplateText:
			text, _ := tree.Cooked(operand)
			texts[len(texts)-1] += text
		default:
			texts = append(texts, "")
		}
	}
	first, last := texts[0], texts[len(texts)-1]
	isRelative := strings.HasPrefix(first, "./") || strings.HasPrefix(first, "../")
	// `./${name}.js` would take in the whole project.
	isNarrowed := strings.Trim(first, "./") != ""
	if len(texts) < 2 || !isRelative || !isNarrowed || path.Ext(last) == "" || !utf8.ValidString(strings.Join(texts, "")) {
		return nil
	}
	return texts
}

// concatenated returns the operands of a chain of "+", with each template as its parts.
func concatenated(tree *syntax.Tree, id syntax.NodeID) (operands []syntax.NodeID) {
	var chain []syntax.NodeID
	for id = tree.Unwrap(id); tree.Kind(id) == syntax.Binary && tree.At(id).Op == syntax.OpAdd; id = tree.Unwrap(tree.Binary(id).Left) {
		chain = append(chain, tree.Unwrap(tree.Binary(id).Right))
	}
	for _, operand := range slices.Backward(append(chain, id)) {
		if tree.Kind(operand) != syntax.Template {
			operands = append(operands, operand)
			continue
		}
		for part := range tree.List(tree.Template(operand).Parts) {
			operands = append(operands, part)
		}
	}
	return operands
}

// isLeftAlone reports whether a comment in a call tells bundlers to keep off it.
func isLeftAlone(tree *syntax.Tree, call syntax.Span) bool {
	comments := tree.Comments
	first, _ := slices.BinarySearchFunc(comments, call.Start, func(comment syntax.Span, pos syntax.Pos) int { return int(comment.Start - pos) })
	for _, comment := range comments[first:] {
		if comment.Start >= call.End {
			break
		}
		if text := tree.Text(comment); strings.Contains(text, "@vite-ignore") || strings.Contains(text, "webpackIgnore: true") {
			return true
		}
	}
	return false
}
