// Builds report paths with their junctions resolved. This makes filepath.EvalSymlinks
// follow junctions too, so that the command's own paths can be compared with those.
//go:debug winsymlink=0

package main
