package config

import "github.com/feopack-flat/feopack-flat/hoist"

// These methods serve other JSON files than configs, such as package.json.

// Root returns the object that the file holds, and whether it holds one.
func (f *File) Root() (Object, bool) {
	object, ok := f.value.(Object)
	return object, ok
}

// Locate points a message at a member's key or, for the zero Member, at the file.
func (f *File) Locate(message *hoist.Message, member Member) { f.locate(message, member) }
