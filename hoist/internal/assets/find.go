package assets

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A fileURL is a place where a module names a file by the way from itself:
//
//	new URL("./words.txt", import.meta.url)
type fileURL struct {
	// suffix is the "?query#fragment" that followed the address.
	address, suffix string
	// span is the address's, and meta is the ImportMeta node.
	span syntax.Span
	meta syntax.NodeID
	// worker is the kind of worker that is started from the URL, if any.
	worker workerKind
}

// A workerKind says how a worker loads its script.
type workerKind uint8

const (
	noWorker      workerKind = iota
	classicWorker            // new Worker(url), with the browser's global
	moduleWorker             // new Worker(url, { type: "module" }), likewise
	nodeWorker               // new Worker(url), with an import. It goes by the file's ending.
)

// findURLs returns a module's file URLs. That costs nothing unless it has an import.meta.
func findURLs(source *graph.Source) (urls []fileURL) {
	if len(source.ImportMetas) == 0 || graph.IsVirtual(source.Path) {
		return nil
	}
	info, tree := source.Info, source.Tree
	indexOf := map[syntax.NodeID]int{}
	var workers []syntax.NodeID
	for i := range tree.Nodes {
		id := syntax.NodeID(i)
		if tree.Kind(id) != syntax.New {
			continue
		}
		switch name, _ := constructorOf(info, id); name {
		case "Worker", "SharedWorker":
			workers = append(workers, id)
		case "URL":
			if url, ok := readURL(info, id); ok {
				indexOf[id], urls = len(urls), append(urls, url)
			}
		}
	}
	for _, worker := range workers {
		if i, ok := indexOf[originOfURL(info, tree.Call(worker).Arguments)]; ok {
			urls[i].worker = kindOfWorker(info, worker)
		}
	}
	return urls
}

// constructorOf returns the name of the global, import or property that a New calls, or "".
func constructorOf(info *analyze.Info, call syntax.NodeID) (name string, isGlobal bool) {
	tree := info.Tree
	switch callee := tree.Unwrap(tree.Call(call).Callee); {
	case tree.Kind(callee) == syntax.Member:
		object := tree.Text(tree.At(tree.Member(callee).Object).Span)
		return tree.MemberName(callee), slices.Contains([]string{"globalThis", "self", "window"}, object)
	case tree.Kind(callee) != syntax.Identifier:
		return "", false
	default:
		id := info.SymbolOf(callee)
		symbol := &info.Scopes.Symbols[id]
		if symbol.Declaration == scope.Class || symbol.Declaration == scope.FunctionName {
			return "", false // The module's own class may do anything with its argument.
		}
		if symbol.Declaration == scope.Import && info.Imports[info.Facts[id].Import].Name != "default" {
			return info.Imports[info.Facts[id].Import].Name, false
		}
		return info.Name(id), symbol.Scope == scope.Outside
	}
}

func readURL(info *analyze.Info, call syntax.NodeID) (url fileURL, ok bool) {
	tree := info.Tree
	address := tree.Call(call).Arguments
	base := tree.Unwrap(tree.At(address).Next)
	if tree.Kind(base) != syntax.Member || tree.MemberName(base) != "url" {
		return url, false
	}
	meta := tree.Unwrap(tree.Member(base).Object)
	if tree.Kind(meta) != syntax.ImportMeta || info.Defined[base] != nil || info.Defined[meta] != nil {
		return url, false
	}
	evaluator := eval.Evaluator{Code: &info.Code}
	value := evaluator.Value(address)
	text := strings.TrimSpace(value.Text)
	url = fileURL{span: tree.At(address).Span, meta: meta}
	url.address, url.suffix = graph.CutURL(text)
	return url, value.Kind == eval.String && graph.IsRelativeURL(text)
}

// maxURLSteps bounds the way from a worker to its URL, which constants could make endless.
const maxURLSteps = 8

// originOfURL returns the expression that a worker's argument is made from. It
// sees through url.href, url.toString(), fileURLToPath(url) and constants.
func originOfURL(info *analyze.Info, id syntax.NodeID) syntax.NodeID {
	tree := info.Tree
	for range maxURLSteps {
		id = tree.Unwrap(id)
		switch tree.Kind(id) {
		case syntax.Member:
			id = tree.Member(id).Object
		case syntax.Call:
			if call := tree.Call(id); call.Arguments == syntax.None {
				id = call.Callee
			} else {
				id = call.Arguments
			}
		case syntax.Identifier:
			fact := &info.Facts[info.SymbolOf(id)]
			if fact.Reassigned || tree.Kind(fact.Node) != syntax.Declarator {
				return id
			}
			id = tree.Declarator(fact.Node).Value
		}
	}
	return id
}

func kindOfWorker(info *analyze.Info, call syntax.NodeID) workerKind {
	tree := info.Tree
	if _, isGlobal := constructorOf(info, call); !isGlobal {
		return nodeWorker
	}
	options := tree.At(tree.Call(call).Arguments).Next
	if kind := tree.PropertyValue(options, "type"); tree.Kind(kind) == syntax.String && tree.StringValue(kind) == "module" {
		return moduleWorker
	}
	return classicWorker
}
