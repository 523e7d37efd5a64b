package resolve

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// RealPath resolves the links in a path that exists. filepath.EvalSymlinks stops
// at a junction, which is what pnpm and npm link make, so then the system is asked.
// It is not asked first, since it would also turn a mapped drive into its share.
func RealPath(path string) (string, error) {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		if info, err := os.Lstat(real); err == nil && info.Mode()&fs.ModeIrregular == 0 {
			return real, nil
		}
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: path, Err: err}
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, 0, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return filepath.EvalSymlinks(path) // It copes with long paths, and words the error.
	}
	defer windows.CloseHandle(handle)

	buffer := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(handle, &buffer[0], uint32(len(buffer)), 0); err != nil {
		return filepath.EvalSymlinks(path) // Some drivers, as of RAM disks, cannot tell.
	}
	final := windows.UTF16ToString(buffer)
	if share, ok := strings.CutPrefix(final, `\\?\UNC\`); ok {
		return `\\` + share, nil
	}
	return strings.TrimPrefix(final, `\\?\`), nil
}
