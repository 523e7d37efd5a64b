package resolve

import "strings"

// StyleReference resolves an address in a style sheet: that of an @import, a
// url() or a "composes". It is relative even without "./". If no such file is
// there, or it starts with webpack's "~", it names a package, whose sheet is
// found by the "style" condition or field.
func (r *Resolver) StyleReference(address, importer string) (Resolution, error) {
	find := func(specifier string) (Resolution, error) {
		s := r.newSearch(specifier, importer, Import)
		s.wantsStyle = true
		return s.run()
	}
	if isPath(address) {
		return find(address)
	}
	beside, err := find("./" + address)
	if err == nil {
		return beside, nil
	}
	installed, installedErr := find(strings.TrimPrefix(address, "~"))
	// A lone "fs" or "url.css" is more likely a missing file than Node's module or a package.
	if isName := !strings.ContainsAny(address, "/~"); IsBuiltin(address) || installedErr != nil && isName {
		return Resolution{}, err
	}
	return installed, installedErr
}
