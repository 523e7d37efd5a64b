package compare

// A Comparison is the result of [Run]. Its JSON form is a promise to scripts:
// within a Version, keys and note codes are only ever added. Every key is
// always present, and is null where nothing was measured.
type Comparison struct {
	Version int     `json:"version"`
	Entry   string  `json:"entry"`
	Verdict Verdict `json:"verdict"`
	// Baseline is what bundles are compared with: "sources", or "flat" if Node cannot run those.
	Baseline *string    `json:"baseline"`
	Sources  *Execution `json:"sources"`
	Flat     Bundle     `json:"flat"`
	Table    Bundle     `json:"table"`

	Differences []Difference `json:"differences"`
	Notes       []Note       `json:"notes"`
}

// A Verdict sums up a comparison of behaviour.
type Verdict string

// The verdicts.
const (
	Agree       Verdict = "agree"
	Differ      Verdict = "differ"
	NotCompared Verdict = "not-compared"
)

// A Bundle holds the figures of one linker.
type Bundle struct {
	Bytes        int     `json:"bytes"`
	GzipBytes    int     `json:"gzipBytes"`
	RuntimeBytes int     `json:"runtimeBytes"`
	BuildMs      float64 `json:"buildMs"`
	// File is where the bundle was kept.
	File   *string    `json:"file"`
	Run    *Execution `json:"run"`
	Agrees Agreement  `json:"agrees"`
}

// An Execution tells how a program ran.
type Execution struct {
	// LoadMs is the median time to load and evaluate it, without Node's own start.
	LoadMs *float64 `json:"loadMs"`
	// ExitCode is null if the time limit or a signal ended it.
	ExitCode *int `json:"exitCode"`
	TimedOut bool `json:"timedOut"`
}

// An Agreement tells, for each aspect, whether a bundle matched the baseline.
type Agreement struct {
	Output   *bool `json:"output"`
	ExitCode *bool `json:"exitCode"`
	Exports  *bool `json:"exports"`
}

// A Difference is the first place where a bundle departs from the baseline in one aspect.
type Difference struct {
	Bundle string `json:"bundle"`
	// Aspect is "stdout", "stderr", "exitCode" or "exports".
	Aspect string `json:"aspect"`
	// Line counts from 1. Expected and Actual are a few lines from there on.
	Line     int      `json:"line"`
	Expected []string `json:"expected"`
	Actual   []string `json:"actual"`
}

// A Note tells what could not be compared, or what may explain a difference.
type Note struct {
	// Code is for scripts. Text is for people, and may change.
	Code string `json:"code"`
	Text string `json:"text"`
}
