// Package measure takes and formats the figures that the command shows.
package measure

import (
	"compress/gzip"
	"fmt"
	"io"
	"time"
)

// Gzip returns the size of text after gzip at its default level, as a web server sends it.
func Gzip(text io.WriterTo) int {
	var size counter
	w := gzip.NewWriter(&size)
	// Neither call can fail: the text is in memory, and a counter takes everything.
	_, _ = text.WriteTo(w)
	_ = w.Close()
	return int(size)
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

// Size formats a number of bytes in decimal units.
func Size(bytes int) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.2f MB", float64(bytes)/1e6)
}

// Milliseconds returns d to the microsecond.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
