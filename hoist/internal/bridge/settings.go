package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
)

// Settings are the options of Rollup's that Go programs do not get. The command
// has checked them. A nil *bool is an option that was not given.
type Settings struct {
	Input InputSettings
	// Outputs runs parallel to the build's. Its last element stands for any further ones.
	Outputs []OutputSettings
}

// SettingsIn returns the settings that the command has put in a context, or the zero value.
func SettingsIn(ctx context.Context) (settings Settings, err error) {
	if text, ok := ctx.Value(settingsKey{}).([]byte); ok {
		err = json.Unmarshal(text, &settings)
	}
	return settings, err
}

// Output returns the settings of the output with an index.
func (s *Settings) Output(index int) OutputSettings {
	if len(s.Outputs) == 0 {
		return OutputSettings{}
	}
	return s.Outputs[min(index, len(s.Outputs)-1)]
}

// InputSettings are those at the top level of a config.
type InputSettings struct {
	Context                    string
	ModuleContext              map[string]string
	PreserveEntrySignatures    any // a bool or a word
	PreserveSymlinks           bool
	ShimMissingExports         bool
	ExperimentalLogSideEffects bool
	// Library is nil but under --library.
	Library *Library

	JSXPreset       string `json:"jsx.preset"`
	JSXMode         string `json:"jsx.mode"`
	JSXFactory      string `json:"jsx.factory"`
	JSXFragment     string `json:"jsx.fragment"`
	JSXImportSource string `json:"jsx.importSource"`
	JSXRuntime      string `json:"jsx.jsxImportSource"`

	TreeshakePreset          string   `json:"treeshake.preset"`
	Annotations              *bool    `json:"treeshake.annotations"`
	ManualPureFunctions      []string `json:"treeshake.manualPureFunctions"`
	ModuleSideEffects        any      `json:"treeshake.moduleSideEffects"`       // a bool, "no-external" or a list of IDs
	PropertyReadSideEffects  any      `json:"treeshake.propertyReadSideEffects"` // a bool or "always"
	TryCatchDeoptimization   *bool    `json:"treeshake.tryCatchDeoptimization"`
	UnknownGlobalSideEffects *bool    `json:"treeshake.unknownGlobalSideEffects"`
}

// Library is what the plan of --library tells its builds. The paths are absolute.
type Library struct {
	// Declared lists the packages that are meant to be bundled.
	Declared []string
	// Manifests holds the text of each package.json to write, by its path.
	Manifests map[string]string
	// OutputFolders are those to clean, and Spared the files to leave there.
	OutputFolders, Spared []string
	// SourceFolder holds the sources of the files in OutputFolders.
	SourceFolder string
	// Sheets holds the files for the style sheets that a script imports, by the script's path.
	Sheets map[string][]string
}

// isOff returns whether an option is false, or the fallback if it was not given.
func isOff(option *bool, fallback bool) bool {
	if option == nil {
		return fallback
	}
	return !*option
}

// ContextOf returns the function for [graph.Options.Context], or nil.
func (s *InputSettings) ContextOf(dir string) func(id string) string {
	if s.Context == "" && len(s.ModuleContext) == 0 {
		return nil
	}
	byPath := map[string]string{}
	for path, expression := range s.ModuleContext {
		byPath[absolute(dir, path)] = expression
	}
	return func(id string) string {
		if expression := cmp.Or(byPath[id], s.Context); expression != "undefined" {
			return expression
		}
		return ""
	}
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Signature returns that of every entry.
func (s *InputSettings) Signature() graph.Signature { return signatureOf(s.PreserveEntrySignatures) }

func signatureOf(option any) graph.Signature {
	switch option {
	case false:
		return graph.SignatureNone
	case "exports-only":
		return graph.SignatureExportsOnly
	case "allow-extension":
		return graph.SignatureAllowExtension
	}
	return graph.SignatureStrict
}

// JSX returns the settings that replace those of tsconfig.json, or the zero value.
func (s *InputSettings) JSX() graph.JSX {
	presets := map[string]string{"react": "classic", "react-jsx": "automatic", "preserve": "preserve", "preserve-react": "preserve"}
	jsx := graph.JSX{Mode: cmp.Or(s.JSXMode, presets[s.JSXPreset]), Factory: s.JSXFactory, Fragment: s.JSXFragment, ImportSource: s.JSXImportSource, Runtime: s.JSXRuntime}
	if s.JSXPreset == "react" || s.JSXPreset == "preserve-react" {
		jsx.ImportSource = cmp.Or(jsx.ImportSource, "react")
	}
	if jsx != (graph.JSX{}) {
		jsx.Mode = cmp.Or(jsx.Mode, "classic")
	}
	return jsx
}

// Shake returns the options for shaking a graph.
func (s *InputSettings) Shake(g *graph.Graph, dir string) shake.Options {
	settings, _ := shake.Preset(s.TreeshakePreset)
	settings.PureFunctions = s.ManualPureFunctions
	settings.IgnoreAnnotations = isOff(s.Annotations, settings.IgnoreAnnotations)
	settings.ShakeTry = isOff(s.TryCatchDeoptimization, settings.ShakeTry)
	settings.GlobalsExist = isOff(s.UnknownGlobalSideEffects, settings.GlobalsExist)
	switch s.PropertyReadSideEffects {
	case true:
		settings.PropertyReads = shake.ReadsMayHaveEffects
	case false:
		settings.PropertyReads = shake.ReadsHaveNoEffects
	case "always":
		settings.PropertyReads = shake.ReadsAlwaysHaveEffects
	}

	options := shake.Options{Settings: settings}
	switch rule := s.ModuleSideEffects.(type) {
	case bool:
		options.ModulesHaveNoEffects = !rule
	case string:
		options.ModulesHaveNoEffects = false
		options.SideEffects = func(id graph.ModuleID) shake.SideEffects {
			return when(g.Modules[id].Kind == graph.External, shake.SideEffectsNo)
		}
	case []any:
		options.ModulesHaveNoEffects = true
		options.SideEffects = func(id graph.ModuleID) shake.SideEffects {
			isListed := func(item any) bool {
				return item == g.Modules[id].ID || absolute(dir, item.(string)) == g.Modules[id].ID
			}
			return when(slices.ContainsFunc(rule, isListed), shake.SideEffectsYes)
		}
	}
	return options
}

// when returns the value if the condition holds, and else the zero value.
func when[T any](condition bool, value T) (result T) {
	if condition {
		return value
	}
	return result
}

// OutputSettings are those of one output.
type OutputSettings struct {
	AMDID               string `json:"amd.id"`
	AMDAutoID           bool   `json:"amd.autoId"`
	AMDBasePath         string `json:"amd.basePath"`
	AMDDefine           string `json:"amd.define"`
	AMDForceJSExtension bool   `json:"amd.forceJsExtensionForImports"`

	GeneratedCode   string `json:"generatedCode.preset"`
	ArrowFunctions  *bool  `json:"generatedCode.arrowFunctions"`
	ConstBindings   *bool  `json:"generatedCode.constBindings"`
	ObjectShorthand *bool  `json:"generatedCode.objectShorthand"`
	Symbols         *bool  `json:"generatedCode.symbols"`

	NoConflict                                         bool
	Strict, Freeze                                     *bool
	Paths                                              map[string]string
	ExternalLiveBindings, DynamicImportInCjs           *bool
	ExternalImportAttributes, ExternalImportAssertions *bool
	ImportAttributesKey                                string

	// ManualChunks holds specifiers, by the name of their chunk.
	ManualChunks             map[string][]string
	OnlyExplicitManualChunks bool
	VirtualDirname           string

	HashCharacters   output.HashCharacters
	SanitizeFileName *bool
	Validate         bool

	SourcemapBaseURL, SourcemapFile, SourcemapFileNames string
	SourcemapDebugIDs                                   bool
	SourcemapIgnoreList                                 *bool
}

// ApplyToFormat adds the settings that bear on the code.
func (s *OutputSettings) ApplyToFormat(options *format.Options) {
	options.AMD = format.AMDOptions{ID: s.AMDID, AutoID: s.AMDAutoID, BasePath: s.AMDBasePath, Define: s.AMDDefine, ForceJSExtension: s.AMDForceJSExtension}
	options.NoConflict, options.Paths, options.ImportAttributesKey = s.NoConflict, s.Paths, s.ImportAttributesKey
	options.Sloppy, options.NoFreeze = isOff(s.Strict, false), isOff(s.Freeze, false)
	options.StaticExternals, options.RequireInCJS = isOff(s.ExternalLiveBindings, false), isOff(s.DynamicImportInCjs, false)
	options.NoImportAttributes = isOff(cmp.Or(s.ExternalImportAttributes, s.ExternalImportAssertions), false)

	isES5 := s.GeneratedCode == "es5"
	const ownOptions = compat.Arrow | compat.BlockScope | compat.ObjectLiteral
	options.GeneratedCode = format.GeneratedCode{
		Symbols: !isOff(s.Symbols, s.GeneratedCode != "es2015"),
		Avoid: when(isES5, compat.All&^ownOptions) |
			when(isOff(s.ArrowFunctions, isES5), compat.Arrow) |
			when(isOff(s.ConstBindings, isES5), compat.BlockScope) |
			when(isOff(s.ObjectShorthand, isES5), compat.ObjectLiteral),
	}
}

// ApplyToOutput adds the settings that bear on the files.
func (s *OutputSettings) ApplyToOutput(options *output.Options, dir string) {
	options.HashCharacters = s.HashCharacters
	if isOff(s.SanitizeFileName, false) {
		options.SanitizeFileName = func(name string) string { return name }
	}
	maps := &options.Sourcemap
	maps.BaseURL, maps.FileNames, maps.DebugIDs = s.SourcemapBaseURL, s.SourcemapFileNames, s.SourcemapDebugIDs
	if s.SourcemapFile != "" {
		maps.File = absolute(dir, s.SourcemapFile)
	}
	if isOff(s.SourcemapIgnoreList, false) {
		options.Hooks.MapSources = func(sources []string, _ string) ([]string, []bool, error) {
			return sources, make([]bool, len(sources)), nil
		}
	}
}
