package hoist_test

import (
	"flag"
	"io"
	"path/filepath"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist"
)

var (
	benchmarkEntry = flag.String("entry", "../docs/example/src/index.ts", "the entry that the benchmarks bundle")
	benchmarkEdit  = flag.String("edit", "", "the file that BenchmarkRebuild has parsed again; the default is the entry")
)

func benchmarkBuild(b *testing.B, cache *hoist.Cache) {
	result, err := hoist.Build(b.Context(), hoist.Options{
		Entries:  []hoist.Entry{{Path: *benchmarkEntry}},
		Outputs:  []hoist.Output{{File: "out.js", Sourcemap: hoist.SourcemapFile}},
		Platform: hoist.PlatformNode, NoWrite: true, Cache: cache,
	})
	if err != nil {
		b.Fatal(err)
	}
	for _, file := range result.Files {
		if _, err := file.WriteTo(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkBuild is for profiles. docs/performance.md tells how whole processes are timed.
func BenchmarkBuild(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		benchmarkBuild(b, nil)
	}
}

func BenchmarkRebuild(b *testing.B) {
	edited := *benchmarkEntry
	if *benchmarkEdit != "" {
		edited = filepath.Join(filepath.Dir(edited), *benchmarkEdit)
	}
	cache := new(hoist.Cache)
	benchmarkBuild(b, cache)
	b.ReportAllocs()
	for b.Loop() {
		cache.Invalidate(edited)
		benchmarkBuild(b, cache)
	}
}
