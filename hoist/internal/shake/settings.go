package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
)

// Settings change what shaking takes on trust. They mirror Rollup's treeshake
// option, and the zero value trusts annotations and package.json alone.
type Settings struct {
	// IgnoreAnnotations disregards __PURE__ and __NO_SIDE_EFFECTS__.
	IgnoreAnnotations bool
	// PureFunctions names functions whose calls have no effect, such as "styled" or
	// "console.log". That extends to their members, and to what their calls return.
	PureFunctions []string
	PropertyReads PropertyReads
	// ShakeTry drops a top-level try statement whose block has no effect.
	ShakeTry bool
	// GlobalsExist takes reading a global for no effect.
	GlobalsExist bool
	// ModulesHaveNoEffects is the answer for each module that is [SideEffectsUnknown], externals included.
	ModulesHaveNoEffects bool
}

// PropertyReads says whether reading a property is an effect.
type PropertyReads uint8

const (
	// ReadsMayHaveEffects makes it one unless the dry run shows otherwise.
	ReadsMayHaveEffects PropertyReads = iota
	ReadsHaveNoEffects
	ReadsAlwaysHaveEffects
)

// Preset returns the settings that Rollup knows by a name.
func Preset(name string) (settings Settings, ok bool) {
	switch name {
	case "safest":
		return Settings{}, true
	case "recommended":
		return Settings{GlobalsExist: true}, true
	case "smallest":
		return Settings{PropertyReads: ReadsHaveNoEffects, ShakeTry: true, GlobalsExist: true, ModulesHaveNoEffects: true}, true
	}
	return Settings{}, false
}

// SideEffects says what becomes of a module that is imported, if none of its exports is used.
type SideEffects uint8

const (
	// SideEffectsUnknown leaves it to the [Settings], and then to package.json.
	SideEffectsUnknown SideEffects = iota
	// SideEffectsYes keeps its statements that have effects.
	SideEffectsYes
	// SideEffectsNo drops it whole.
	SideEffectsNo
	// NoTreeshake keeps it whole.
	NoTreeshake
)

// askSideEffects asks the caller about each module, one at a time.
func (s *shaker) askSideEffects() {
	for id := 0; s.SideEffects != nil && id < len(s.modules); id++ {
		s.modules[id].sideEffects = s.SideEffects(graph.ModuleID(id))
	}
}

func (s *shaker) hasSideEffects(id graph.ModuleID) bool {
	m := &s.program.Modules[id]
	if m.Sheet != nil || m.IsSheetNames {
		return true // Importing a style sheet is for nothing else.
	}
	if said := s.modules[id].sideEffects; said != SideEffectsUnknown {
		return said != SideEffectsNo
	}
	return !s.ModulesHaveNoEffects && m.Package.HasSideEffects(m.Path)
}

// keepsWhole reports whether nothing is taken out of a module that is included.
func (s *shaker) keepsWhole(id graph.ModuleID) bool {
	return s.KeepAll || s.modules[id].sideEffects == NoTreeshake
}

func (s *shaker) dryRunOptions() dryrun.Options {
	options := dryrun.Options{
		IgnoresAnnotations: s.IgnoreAnnotations,
		TrustsReads:        s.PropertyReads == ReadsHaveNoEffects,
		DistrustsReads:     s.PropertyReads == ReadsAlwaysHaveEffects,
		TrustsGlobals:      s.GlobalsExist,
		FollowsTry:         s.ShakeTry,
	}
	if s.pureFunctions != nil {
		options.PureCall = s.pureFunctions.match
	}
	return options
}
