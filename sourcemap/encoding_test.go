package sourcemap

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestVLQ(t *testing.T) {
	for n, want := range map[int32]string{0: "A", 1: "C", -1: "D", 15: "e", 16: "gB", -17: "jB", 1000: "w+B", math.MaxInt32: "+/////D"} {
		if got := string(appendVLQ(nil, n)); got != want {
			t.Errorf("%d is encoded as %s, want %s", n, got, want)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		want := random.Int32() >> random.IntN(31) * (random.Int32N(2)*2 - 1)
		text := string(appendVLQ(nil, want))
		if got, next, err := readVLQ(text+",", 0); got != want || next != len(text) || err != nil {
			t.Fatalf("%d comes back from %s as %d, %d, %v", want, text, got, next, err)
		}
	}
}

func TestQuotedTextSurvivesJSON(t *testing.T) {
	texts := []string{"", strings.Repeat("\x00", 3*blockSize), strings.Repeat("€", blockSize)}
	for c := range 256 {
		for at := range 9 { // each byte at each place in the unrolled loop
			texts = append(texts, strings.Repeat("x", at)+string([]byte{byte(c)})+"12345678")
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		texts = append(texts, randomText(random, 100))
	}
	for _, text := range texts {
		var got string
		if err := json.Unmarshal(appendQuoted(nil, text), &got); err != nil || got != string([]rune(text)) {
			t.Fatalf("%.80q comes back as %.80q, %v", text, got, err)
		}
	}
}
