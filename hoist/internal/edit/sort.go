package edit

// A Sorter sorts sites, and keeps its buffers. The zero value is ready to use.
type Sorter struct {
	spare []Site
	runs  []int
}

// Sort puts each site before those that lie in it or after it, and keeps the
// order of equal ones. The result may be in another array, for which it keeps that of sites.
//
// Each stage adds its sites nearly in order, so this merges the runs that are there.
func (s *Sorter) Sort(sites []Site) []Site {
	ends := s.runs[:0]
	for i := 1; i <= len(sites); i++ {
		if i == len(sites) || precedes(&sites[i], &sites[i-1]) {
			ends = append(ends, i)
		}
	}
	for s.runs = ends; len(ends) > 1; ends = ends[:(len(ends)+1)/2] {
		merged, start := s.spare[:0], 0
		for i := 0; i < len(ends); i += 2 {
			middle, end := ends[i], ends[min(i+1, len(ends)-1)]
			merged = merge(merged, sites[start:middle], sites[middle:end])
			start, ends[i/2] = end, end
		}
		sites, s.spare = merged, sites
	}
	return sites
}

func merge(merged, first, second []Site) []Site {
	for len(first) > 0 && len(second) > 0 {
		if precedes(&second[0], &first[0]) {
			merged, second = append(merged, second[0]), second[1:]
		} else {
			merged, first = append(merged, first[0]), first[1:]
		}
	}
	return append(append(merged, first...), second...)
}

func precedes(a, b *Site) bool {
	if a.Start != b.Start {
		return a.Start < b.Start
	}
	return a.End > b.End || a.End == b.End && a.Layer < b.Layer
}
