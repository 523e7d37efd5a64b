package diag

// A Code names a kind of problem as Rollup does, since configs filter logs by it.
type Code string

// The codes. A problem that Rollup does not know has none.
const (
	AmbiguousExport      Code = "NAMESPACE_CONFLICT"
	CircularChunk        Code = "CIRCULAR_CHUNK"
	CircularDependency   Code = "CIRCULAR_DEPENDENCY"
	ChunkInvalid         Code = "CHUNK_INVALID"
	EmptyBundle          Code = "EMPTY_BUNDLE"
	EmptyImportMeta      Code = "EMPTY_IMPORT_META"
	Eval                 Code = "EVAL"
	FirstSideEffect      Code = "FIRST_SIDE_EFFECT"
	InvalidExports       Code = "INVALID_EXPORT_OPTION"
	InvalidOption        Code = "INVALID_OPTION"
	InvalidAwait         Code = "INVALID_TLA_FORMAT"
	MissingExport        Code = "MISSING_EXPORT"
	MissingGlobalName    Code = "MISSING_GLOBAL_NAME"
	MissingName          Code = "MISSING_NAME_OPTION_FOR_IIFE_EXPORT"
	MixedExports         Code = "MIXED_EXPORTS"
	ParseError           Code = "PARSE_ERROR"
	ShimmedExport        Code = "SHIMMED_EXPORT"
	SourcemapError       Code = "SOURCEMAP_ERROR"
	ThisIsUndefined      Code = "THIS_IS_UNDEFINED"
	UnresolvedEntry      Code = "UNRESOLVED_ENTRY"
	UnresolvedImport     Code = "UNRESOLVED_IMPORT"
	UnusedExternalImport Code = "UNUSED_EXTERNAL_IMPORT"
)

// Details are what Rollup's log objects say of a problem besides its text and place.
type Details struct {
	Code Code `json:"code,omitempty"`
	// Binding is the name of an import, and Exporter the ID or the specifier of its module.
	Binding  string `json:"binding,omitempty"`
	Exporter string `json:"exporter,omitempty"`
	// IDs are those of the modules concerned, and Names those of the variables.
	IDs   []string `json:"ids,omitempty"`
	Names []string `json:"names,omitempty"`
}

// As gives the message its code.
func (m *Message) As(code Code) *Message {
	m.Code = code
	return m
}
