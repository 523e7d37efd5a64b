package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/lower/es5"
	"github.com/feopack-flat/feopack-flat/hoist/internal/typescript"
)

// Options say what to lower.
type Options struct {
	TypeScript analyze.TypeScript
	ES5        bool
}

// A Refusal is syntax that the target lacks and that is not lowered. It is an
// error only if tree shaking keeps it.
type Refusal = es5.Refusal

// Plan adds a module's lowering to its info.
func Plan(info *analyze.Info, file *diag.File, options Options, log *diag.Log) []Refusal {
	if options.TypeScript.Enabled || options.TypeScript.AllowsJSX || info.Decorated != nil {
		typescript.Plan(info, file, options.TypeScript, options.ES5)
	}
	if options.ES5 {
		return es5.Plan(info, file, log)
	}
	return nil
}
