package output

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Sheet is a file of styles.
type Sheet struct {
	// FileName is relative to [Options.Dir], with "/" between its parts. Until
	// [Bundle.Generate] has ended, it may have the placeholders of its chunk's name.
	FileName string
	// IsEntry reports that its source is an entry.
	IsEntry bool
	// Code and Map are in pieces that must not be changed. MapFileName is empty unless the map is a file of its own.
	Code, Map   [][]byte
	MapFileName string

	runs []sourcemap.Run
	// chunk is the one that it is named after, or nil.
	chunk *Chunk
}

const sheetExtension = ".css"

func withExtension(fileName, extension string) string {
	return strings.TrimSuffix(fileName, path.Ext(fileName)) + extension
}

// isSheetEntry reports a chunk that only holds the place and the name of a [Sheet].
func (c *Chunk) isSheetEntry() bool {
	return c.Entry() != nil && c.program.Modules[c.Entry().Module].Sheet != nil
}

// AddSheetOf adds the styles of an entry: beside its file and with that one's stem, or in its stead if the entry is a sheet.
func (b *Bundle) AddSheetOf(c *Chunk) *Sheet {
	sheet := &Sheet{FileName: c.FileName, IsEntry: c.isSheetEntry(), chunk: c}
	if !sheet.IsEntry {
		sheet.FileName = b.claim(withExtension(c.FileName, sheetExtension))
	}
	b.Sheets = append(b.Sheets, sheet)
	return sheet
}

// AddSheetAt adds a sheet at an absolute path, which may be outside the output's folder.
func (b *Bundle) AddSheetAt(path string) *Sheet {
	name, _ := filepath.Rel(b.Path("."), path)
	sheet := &Sheet{FileName: b.claim(filepath.ToSlash(name))}
	b.Sheets = append(b.Sheets, sheet)
	return sheet
}

// AddSheetAmong adds a sheet at a path among the preserved modules, of which c is one.
func (b *Bundle) AddSheetAmong(c *Chunk, name string) *Sheet {
	folder, _, _ := strings.Cut(b.options.EntryFileNames, "[name]")
	folder, _ = path.Split(fillPattern(ChunkPattern, folder, func(int) string { return "" }, "", string(c.format.Format)))
	sheet := &Sheet{FileName: b.claim(path.Join(".", folder, b.sanitize(name)))}
	b.Sheets = append(b.Sheets, sheet)
	return sheet
}

// SetText gives the sheet its contents, and their mappings if the output has maps.
func (s *Sheet) SetText(text []byte, runs []sourcemap.Run) {
	s.Code, s.runs = [][]byte{text}, runs
	if s.chunk != nil {
		s.chunk.AugmentHash(text)
	}
}

// finishSheets gives the sheets their final names and their maps, once the chunks have their hashes.
func (b *Bundle) finishSheets() error {
	if len(b.Sheets) == 0 {
		return nil
	}
	b.Chunks = slices.DeleteFunc(slices.Clone(b.Chunks), (*Chunk).isSheetEntry)
	for _, sheet := range b.Sheets {
		sheet.FileName, sheet.Code[0] = b.Fill(sheet.FileName), b.placeholders.fill(sheet.Code[0])
		if err := b.mapSheet(sheet); err != nil {
			return err
		}
		if sheet.IsEntry {
			sheet.chunk.Code = sheet.Code // The report tells its size.
		}
	}
	return nil
}

// mapSheet gives a sheet its map, if the output has maps, and the comment that leads to that.
func (b *Bundle) mapSheet(sheet *Sheet) (err error) {
	if b.options.Sourcemap.Mode == "" {
		return nil
	}
	mapName := sheet.FileName + ".map"
	sheet.Map, err = b.joinMap(sheet.runs, b.Path(mapName), b.mapOptions(sheet.FileName, b.Path(mapName)))
	var address []byte
	sheet.MapFileName, address = b.placeMap(sheet.Map, sheet.FileName, func() string { return mapName })
	if address != nil {
		sheet.Code = append(sheet.Code, []byte("/*# sourceMappingURL="), address, []byte(" */\n"))
	}
	return err
}
