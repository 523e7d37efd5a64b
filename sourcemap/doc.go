// Package sourcemap writes and reads version 3 source maps, as ECMA-426 defines them.
//
// A generated file is a sequence of runs. A [Builder] records how one [Run]
// is made from one [Source], and encodes its mappings at once, so runs can be
// built in parallel. [Join] then makes the map of the whole file, and encodes
// only the few segments that depend on the runs before them.
//
// [Parse] reads a map, for [Map.Lookup] or as the origin of a Source that was
// itself generated. [MapOf] gives the same from runs.
//
// Offsets count bytes of UTF-8. Lines and columns start at 0, and columns count
// UTF-16 code units. As in JavaScript, a line ends with \n, \r\n, \r, U+2028 or U+2029.
package sourcemap
