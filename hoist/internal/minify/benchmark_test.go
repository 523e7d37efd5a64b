package minify_test

import (
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
)

func BenchmarkMinify(b *testing.B) {
	var code strings.Builder
	for seed := uint64(0); code.Len() < 1<<20; seed++ {
		code.WriteString("(function () {\n" + randomProgram(seed) + "\n})();\n")
	}
	b.SetBytes(int64(code.Len()))
	b.ReportAllocs()
	for b.Loop() {
		minifyWithMap(b, code.String(), finish.Options{Goal: minify.CommonJS, Maps: true})
	}
}
