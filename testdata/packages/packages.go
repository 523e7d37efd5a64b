// Package packages installs the npm packages that tests need, from the lock file beside it.
//
// To add one, run "npm install --package-lock-only --save-dev NAME" in this folder.
package packages

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

//go:embed package.json package-lock.json .npmrc
var manifests embed.FS

// Dir returns the node_modules folder that holds the packages. Tests must not write to it.
func Dir(t testing.TB) string {
	t.Helper()
	dir, err := installOnce()
	if err != nil {
		t.Fatalf("cannot install the tests' npm packages: %v", err)
	}
	return filepath.Join(dir, "node_modules")
}

var installOnce = sync.OnceValues(install)

// install returns a folder in the user's cache that is named after the lock file.
func install() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	lock, _ := manifests.ReadFile("package-lock.json")
	dir := filepath.Join(cache, "feopack-flat-tests", fmt.Sprintf("%.8x", sha256.Sum256(lock)))
	if exists(dir) {
		return dir, nil
	}

	// Several test binaries may get here at once. Each installs apart, and the first to finish wins.
	staging := fmt.Sprintf("%s.%d", dir, os.Getpid())
	defer os.RemoveAll(staging)
	if err := os.CopyFS(staging, manifests); err != nil {
		return "", err
	}
	npm := exec.Command("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = staging
	if output, err := npm.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	if err := os.Rename(staging, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
