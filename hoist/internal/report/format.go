package report

// This file is the stored format, which docs/report.md and npm/index.d.cts
// describe too. Reports outlive the release that wrote them: a key may be
// added, but none may go or change its meaning.

const version = 1

// A Report tells what is in one output, and why. Modules and files are referred to by index.
type Report struct {
	Version int `json:"version"`
	Settings
	Files   []File   `json:"files"`
	Entries []Entry  `json:"entries"`
	Modules []Module `json:"modules"`
	Effects []Effect `json:"effects"`
	Reasons Reasons  `json:"reasons"`
	Assets  []Asset  `json:"assets,omitzero"`
}

// Settings are the options that a reader needs to make sense of the figures.
type Settings struct {
	Format    string `json:"format"`
	Minify    bool   `json:"minify"`
	Treeshake bool   `json:"treeshake"`
}

// A File is a file of code.
type File struct {
	// Path is empty if the code goes to no file.
	Path         string `json:"path,omitempty"`
	Bytes        int    `json:"bytes"`
	RuntimeBytes int    `json:"runtimeBytes"`
}

// An Asset is a style sheet, a copy of a file or the bundle of a worker.
type Asset struct {
	Path    string        `json:"path,omitempty"`
	Kind    string        `json:"kind"`
	Bytes   int           `json:"bytes"`
	Sources []AssetSource `json:"sources"`
}

// An AssetSource is a file that goes into an [Asset].
type AssetSource struct {
	Path     string `json:"path"`
	BytesIn  int    `json:"bytesIn"`
	BytesOut int    `json:"bytesOut"`
}

// An Entry is what consumers import.
type Entry struct {
	Module int `json:"module"`
	File   int `json:"file"`
	// BaseBytes is what a consumer pays who imports no name.
	BaseBytes         int      `json:"baseBytes"`
	BaseMinifiedBytes int      `json:"baseMinifiedBytes"`
	Exports           []Export `json:"exports"`
	// Effects and Advice have the largest saving first.
	Effects []ModuleEffects `json:"effects"`
	Advice  []Advice        `json:"advice"`
}

// A Saving is how much less a consumer would pay who imports no name.
type Saving struct {
	SavedBytes         int `json:"savedBytes"`
	SavedMinifiedBytes int `json:"savedMinifiedBytes"`
}

// ModuleEffects are the effects that one module has for one entry.
type ModuleEffects struct {
	Module int `json:"module"`
	// Saving is that without all of them.
	Saving
	// Fix is a key of [Reasons.Fixes], or empty if none is known to be safe.
	Fix string `json:"fix,omitempty"`
	// Statements has the largest saving first.
	Statements []StatementEffect `json:"statements"`
}

// A StatementEffect is what one effect means for one entry.
type StatementEffect struct {
	Effect int `json:"effect"`
	Saving
	Fix string `json:"fix,omitempty"`
}

// Advice is one change that keeps what the library does, and makes it cheaper.
type Advice struct {
	Fix string `json:"fix"`
	Saving
	// Effect is the statement to annotate.
	Effect *int `json:"effect,omitempty"`
	// Modules are those whose files "sideEffects" must list.
	Modules []int `json:"modules,omitempty"`
}

// An Export is a name that an entry offers.
type Export struct {
	Name string `json:"name"`
	// Module declares it.
	Module int `json:"module"`
	// Bytes is what a consumer pays who imports only this name. It includes [Entry.BaseBytes].
	Bytes         int `json:"bytes"`
	MinifiedBytes int `json:"minifiedBytes"`
}

// A Module is a source or an external.
type Module struct {
	Path     string `json:"path"`
	Kind     string `json:"kind"`
	BytesIn  int    `json:"bytesIn"`
	BytesOut int    `json:"bytesOut"`
	// File is nil if none of its text stays.
	File *int `json:"file,omitempty"`
	// Asset, in its stead, holds the rules of a style sheet.
	Asset *int `json:"asset,omitempty"`
	// Importer is nil for an entry.
	Importer *Importer `json:"importer,omitempty"`
	// Wrapped is a key of [Reasons.Wrapped], or empty for a flat module.
	Wrapped string   `json:"wrapped,omitempty"`
	Renames []Rename `json:"renames,omitempty"`
}

// An Importer is the last link of the import chain that brought a module in.
type Importer struct {
	// Module comes earlier in [Report.Modules], so every chain ends.
	Module int    `json:"module"`
	Line   int    `json:"line"`
	By     string `json:"by"`
}

// A Rename is a top-level variable whose name had to change.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// An Effect is a top-level statement that stays whatever a consumer imports.
type Effect struct {
	Module int `json:"module"`
	Excerpt
	// Bytes counts the statement and all that it keeps alive.
	Bytes int `json:"bytes"`
	// Reason is a key of [Reasons.Effects].
	Reason string `json:"reason"`
	// Culprit is the part that has the effect, or nil if that is all of it.
	Culprit *Excerpt `json:"culprit,omitempty"`
}

// An Excerpt is the start of some code, and its place.
type Excerpt struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Code   string `json:"code"`
}

// Reasons explains the codes that a report uses.
type Reasons struct {
	Wrapped map[string]Reason `json:"wrapped"`
	Effects map[string]Reason `json:"effects"`
	Fixes   map[string]Reason `json:"fixes"`
}

// A Reason is why something is as it is, and what usually changes that.
type Reason struct {
	Text string `json:"text"`
	Fix  string `json:"fix"`
}
