// Package compat says which syntax a target has: an edition of the language,
// or a list of engines.
package compat

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Target is the syntax that an output may hold. The zero value lacks nothing.
type Target struct {
	name    string
	lacking Feature
}

// ES5 is the oldest target.
var ES5 = Target{"es5", All}

// Lacks reports whether the target lacks any of the features.
func (t Target) Lacks(features Feature) bool { return t.lacking&features != 0 }

// Lacking returns all the features that the target lacks.
func (t Target) Lacking() Feature { return t.lacking }

// String returns the target as the user named it.
func (t Target) String() string {
	if t.name == "" {
		return "esnext"
	}
	return t.name
}

// Parse reads editions and engines with commas between them, such as "es2020"
// or "node18,safari15.4". The target lacks what any of them lacks. An engine
// stands for that version and all later ones.
func Parse(text string) (Target, error) {
	if strings.TrimSpace(text) == "" {
		return Target{}, nil
	}
	var lacking Feature
	names := strings.Split(strings.ToLower(text), ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
		features, ok := lackedBy(names[i])
		if !ok {
			return Target{}, fmt.Errorf("unknown target %q", names[i])
		}
		lacking |= features
	}
	if lacking == 0 {
		return Target{}, nil
	}
	return Target{strings.Join(names, ","), withDependents(lacking)}, nil
}

// ForModules returns the target for an ES module. Every Node that can load one has import() and import.meta.
func (t Target) ForModules() Target {
	implied := DynamicImport | ImportMeta
	for name := range strings.SplitSeq(t.name, ",") {
		if lacking, _ := lackedBy(name); !strings.HasPrefix(name, "node") {
			implied &^= lacking
		}
	}
	t.lacking &^= implied
	return t
}

// Choices says what [Parse] accepts, for a note under its error.
func Choices() string {
	return fmt.Sprintf("it is es5, es2015 to es%d, esnext, or an engine and its version, as in node18,safari15.4; the engines are %s",
		newestEdition(), strings.Join(slices.Sorted(maps.Keys(engines)), ", "))
}

func newestEdition() int { return editions[len(editions)-1].year }

// lackedBy returns the features that one edition or engine lacks.
func lackedBy(name string) (Feature, bool) {
	switch name {
	case "esnext":
		return 0, true
	case "es5":
		return All, true
	case "es6":
		return after(2015), true
	}
	engine := strings.TrimRight(name, "0123456789.")
	number := name[len(engine):]
	if engine == "es" {
		year, err := strconv.Atoi(number)
		return after(year), err == nil && year >= 2015 && year <= newestEdition()
	}
	since, isKnown := engines[engine]
	wanted, isValid := parseVersion(number)
	lacking := All
	for feature, first := range since {
		if slices.Compare(wanted[:], first[:]) >= 0 {
			lacking &^= feature
		}
	}
	return lacking, isKnown && isValid
}

// A version is a major, a minor and a patch number.
type version [3]int

func parseVersion(text string) (v version, ok bool) {
	for i, part := range strings.Split(text, ".") {
		number, err := strconv.Atoi(part)
		if err != nil || i == len(v) {
			return v, false
		}
		v[i] = number
	}
	return v, true
}
