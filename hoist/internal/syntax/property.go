package syntax

// PropertyValue returns the expression that an object literal gives a key. It
// returns [None] if there is none, or if object is some other expression.
func (t *Tree) PropertyValue(object NodeID, key string) NodeID {
	object = t.Unwrap(object)
	if t.Kind(object) != Object {
		return None
	}
	for _, node := range t.List(t.Object(object).Properties) {
		if node.Kind == Property && !node.Is(Computed) && t.StringValue(node.Property().Key) == key {
			return t.Unwrap(node.Property().Value)
		}
	}
	return None
}
