package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

func planES5(_ *analyze.Info, file *diag.File, _ Options, log *diag.Log) []Refusal {
	log.Errorf(file, diag.WholeFile, "the ES5 target is not supported yet")
	return nil
}
