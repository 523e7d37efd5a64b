package library

import (
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

func (p *promise) isPattern() bool {
	return strings.Contains(p.subpath, "*") && strings.Contains(p.path, "*")
}

// expand returns the promises with one for each source that fits a pattern, in the pattern's place.
func (l *Library) expand(promises []promise) (expanded []promise) {
	for i, p := range promises {
		if !p.isPattern() || p.kind() == other {
			expanded = append(expanded, p)
			continue
		}
		// Declarations follow their scripts, since dist/types/*.d.ts would fit src/types/*.
		leader := &p
		if p.kind() == declaration {
			leader = closestScript(&promises[i], promises, leader)
		}
		stars := l.starsOf(leader)
		if len(stars) == 0 {
			l.failForSource(&file{promise: p})
		}
		for _, star := range stars {
			if isVariant(leader, star, promises) {
				continue
			}
			one := p
			one.path, one.subpath, one.source = fill(p.path, star), fill(p.subpath, star), fill(p.source, star)
			if !l.isShadowed(p.subpath, one.subpath) {
				expanded = append(expanded, one)
			}
		}
	}
	return expanded
}

// isVariant reports whether the file that a pattern would make is that of a narrower one.
// Beside "./dist/*.web.js", src/a.web.ts is a variant of "a", and no export of its own.
func isVariant(p *promise, star string, promises []promise) bool {
	return slices.ContainsFunc(promises, func(other promise) bool {
		_, fits := matchStar(other.path, fill(p.path, star))
		return fits && other.subpath == p.subpath && len(other.path) > len(p.path)
	})
}

func fill(pattern, star string) string { return strings.ReplaceAll(pattern, "*", star) }

// fits reports whether a file is one that the pattern of a promise names.
func (p *promise) fits(name string) bool {
	_, ok := matchStar(p.path, name)
	return ok
}

// filesFitting returns those of them that are on the disk.
func (l *Library) filesFitting(p *promise) []string {
	before, _, _ := strings.Cut(p.path, "*")
	return slices.DeleteFunc(l.disk.filesBelow(path.Dir(before+"*")), func(name string) bool { return !p.fits(name) })
}

// starsOf returns what the "*" of a pattern stands for in the sources that fit it.
func (l *Library) starsOf(p *promise) (stars []string) {
	places, endings := l.placesOf(p), sourceEndings(p.kind(), hoist.FormatES)
	if p.source != "" {
		places, endings = []place{{stem: withoutEnding(p.source)}}, []string{endingOf(p.source)}
	}
	// Within one folder a source counts once, by the place that says the most of it: src/a/index.ts
	// is "a" and not "a/index", unless users spell out the file, as with "./*.js".
	best := map[string]string{}
	for i, place := range places {
		if i > 0 && len(best) > 0 && len(place.dropped) > len(places[i-1].dropped) {
			break
		}
		before, _, _ := strings.Cut(place.stem, "*")
		for _, source := range l.disk.filesBelow(path.Dir(before + "*")) {
			star, fits := matchStar(place.stem, withoutEnding(source))
			if !fits || !slices.Contains(endings, endingOf(source)) || isTest(strings.TrimPrefix(source, path.Dir(before+"*"))) {
				continue
			}
			if known, ok := best[source]; !ok || len(star) < len(known) && strings.HasSuffix(p.subpath, "*") {
				best[source] = star
			}
		}
	}
	for _, star := range best {
		stars = append(stars, star)
	}
	slices.Sort(stars)
	return slices.Compact(stars)
}

// matchStar returns what each "*" of a pattern must stand for to make text.
func matchStar(pattern, text string) (star string, ok bool) {
	start, count := strings.IndexByte(pattern, '*'), strings.Count(pattern, "*")
	if count == 0 || len(text) < len(pattern) {
		return "", false
	}
	star = text[start : start+(len(text)-len(pattern))/count+1]
	return star, fill(pattern, star) == text
}

// isTest reports whether a source is one that nobody means to publish.
func isTest(name string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if folder == "test" || folder == "tests" || strings.HasPrefix(folder, "__") && strings.HasSuffix(folder, "__") {
			return true
		}
	}
	infixes := strings.Split(path.Base(withoutEnding(name)), ".")[1:]
	return slices.ContainsFunc(infixes, func(infix string) bool {
		return slices.Contains([]string{"test", "test-d", "spec", "bench", "stories"}, infix)
	})
}

// isShadowed reports whether Node would resolve a subpath by another key of
// "exports" than the pattern that it fits, as it does for "./internal/*": null.
func (l *Library) isShadowed(pattern, subpath string) bool {
	exports, _ := l.manifest.get("exports").Value.(config.Object)
	return slices.ContainsFunc(exports, func(export config.Member) bool {
		if _, fits := matchStar(export.Key, subpath); !fits {
			return export.Key == subpath
		}
		star, ownStar := strings.IndexByte(export.Key, '*'), strings.IndexByte(pattern, '*')
		return star > ownStar || star == ownStar && len(export.Key) > len(pattern)
	})
}
