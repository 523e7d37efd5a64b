package output

import (
	"crypto/sha256"
	"path"
	"strings"
)

// An Asset is a file of the bundle that is no code.
type Asset struct {
	// FileName is relative to [Options.Dir], with "/" between its parts.
	FileName string
	Content  []byte
}

// AddAsset adds a file that is named by [Options.AssetFileNames], after a name such as "logo.svg". Equal
// contents share a file. Any goroutine may call it, but then timing decides the order, and the numbers of namesakes.
func (b *Bundle) AddAsset(name string, content []byte) *Asset {
	pattern := b.options.AssetFileNames
	if hook := b.options.Hooks.AssetFileName; hook != nil {
		if chosen := hook(name, content); CheckPattern(AssetPattern, "assetFileNames", chosen, b.log) {
			pattern = chosen
		}
	}
	sum := sha256.Sum256(content)
	b.assetMutex.Lock()
	defer b.assetMutex.Unlock()
	if b.assets[sum] == nil {
		name = b.sanitize(name)
		extension := path.Ext(name)
		hash := func(length int) string { return b.options.HashCharacters.encode(sum)[:length] }
		fileName := fillPattern(AssetPattern, pattern, hash, strings.TrimSuffix(name, extension), strings.TrimPrefix(extension, "."), extension)
		b.assets[sum] = &Asset{b.claim(path.Clean(fileName)), content}
		b.Assets = append(b.Assets, b.assets[sum])
	}
	return b.assets[sum]
}

// AddFile adds a file under a name of the caller's, which gets a number if it is taken.
func (b *Bundle) AddFile(fileName string, content []byte) *Asset {
	b.assetMutex.Lock()
	defer b.assetMutex.Unlock()
	asset := &Asset{b.claim(fileName), content}
	b.Assets = append(b.Assets, asset)
	return asset
}
