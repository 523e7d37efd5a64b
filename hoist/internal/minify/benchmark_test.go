package minify

import (
	"strings"
	"testing"
)

func BenchmarkMinify(b *testing.B) {
	var code strings.Builder
	for seed := uint64(0); code.Len() < 1<<20; seed++ {
		code.WriteString("(function () {\n" + randomProgram(seed) + "\n})();\n")
	}
	b.SetBytes(int64(code.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Minify(code.String(), Options{Goal: CommonJS}); err != nil {
			b.Fatal(err)
		}
	}
}
