package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

func planTypeScript(_ *analyze.Info, file *diag.File, _ Options, log *diag.Log) {
	log.Errorf(file, diag.WholeFile, "TypeScript and JSX are not supported yet")
}
