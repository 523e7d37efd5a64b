package config

import (
	"strings"

	"github.com/xrash/smetrics"
)

// Nearest returns the name that word most likely misspells, or "" if none is close.
func Nearest(word string, names []string) string {
	plain := strings.NewReplacer("-", "", "_", "")
	word = plain.Replace(strings.ToLower(word))
	nearest, best := "", 0.78
	for _, name := range names {
		if likeness := smetrics.JaroWinkler(word, plain.Replace(strings.ToLower(name)), 0.7, 4); likeness > best {
			nearest, best = name, likeness
		}
	}
	return nearest
}
