package css

import "strings"

// The conditions of an @import are as written. Each may be empty.
type conditions struct {
	// hasLayer with no layer is an anonymous one.
	hasLayer               bool
	layer, supports, media string
}

// blocks returns the at-rules that stand for the conditions, outermost first.
// The layer is innermost, since it is declared only if the others hold.
func (c conditions) blocks() (preludes []string) {
	if c.media != "" {
		preludes = append(preludes, "@media "+c.media)
	}
	if c.supports != "" {
		preludes = append(preludes, "@supports ("+c.supports+")")
	}
	if c.hasLayer {
		preludes = append(preludes, strings.TrimSpace("@layer "+c.layer))
	}
	return preludes
}

// around returns the conditions of one rule that means the same as two nested ones, if there is one.
func (c conditions) around(inner conditions) (merged conditions, ok bool) {
	join := func(a, separator, b string) string {
		if a == "" || b == "" {
			return a + b
		}
		return a + separator + b
	}
	merged = conditions{c.hasLayer || inner.hasLayer, join(c.layer, ".", inner.layer), c.supports + inner.supports, c.media + inner.media}
	if c.supports != "" && inner.supports != "" {
		merged.supports = "(" + c.supports + ") and (" + inner.supports + ")"
	}
	hasAnonymousPart := c.hasLayer && inner.hasLayer && (c.layer == "" || inner.layer == "")
	return merged, !hasAnonymousPart && (c.media == "" || inner.media == "")
}

// rule returns an @import rule with the conditions.
func (c conditions) rule(address string) string {
	parts := []string{"@import", quote(address)}
	if c.layer != "" {
		parts = append(parts, "layer("+c.layer+")")
	} else if c.hasLayer {
		parts = append(parts, "layer")
	}
	if c.supports != "" {
		parts = append(parts, "supports("+c.supports+")")
	}
	if c.media != "" {
		parts = append(parts, c.media)
	}
	return strings.Join(parts, " ") + ";"
}
