package sourcemap

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// sampleCode returns about size bytes that look like a library's source, too
// irregular for branch prediction to learn, and the offsets of its tokens.
func sampleCode(size int) (text string, marks []int32) {
	random := rand.New(rand.NewPCG(3, 3))
	tokens := strings.Fields(`this . . ( ) , = const return position geometry normalize x i 0 ; { } 'name' updateMatrixWorld`)
	var code strings.Builder
	for code.Len() < size {
		code.WriteString(strings.Repeat("\t", random.IntN(4)))
		for range random.IntN(12) {
			code.WriteString(tokens[random.IntN(len(tokens))] + " ")
		}
		code.WriteString("\n")
	}
	for _, token := range regexp.MustCompile(`\S+`).FindAllStringIndex(code.String(), -1) {
		marks = append(marks, int32(token[0]))
	}
	return code.String(), marks
}

func BenchmarkCopy(b *testing.B) {
	text, marks := sampleCode(120 << 10)
	var builder Builder
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		builder.Reset(NewSource("a.js", text, nil))
		builder.Copy(0, int32(len(text)), marks)
		builder.Finish()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(marks)), "ns/segment")
}

func BenchmarkQuote(b *testing.B) {
	text, _ := sampleCode(1 << 20)
	b.Run("escape", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			escape(text, func([]byte) {})
		}
	})
	b.Run("encoding-json", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			if _, err := json.Marshal(text); err != nil {
				b.Fatal(err)
			}
		}
	})
}
