package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A process is the command, running beside the test.
type process struct {
	*project
	cmd    *exec.Cmd
	stderr *bufio.Reader
}

func (p *project) start(cmd *exec.Cmd) *process {
	p.t.Helper()
	stderr, err := cmd.StderrPipe()
	p.check(err)
	p.check(cmd.Start())
	hang := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	p.t.Cleanup(func() {
		hang.Stop()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return &process{p, cmd, bufio.NewReader(stderr)}
}

// readUntil returns the messages up to a line.
func (p *process) readUntil(last string) string {
	p.t.Helper()
	var text string
	for !strings.HasSuffix(text, last+"\n") {
		line, err := p.stderr.ReadString('\n')
		text += line
		if err != nil {
			p.t.Fatalf("the command ended, or hung, after:\n%s", text)
		}
	}
	return text
}

// await waits for a build after which done holds. A save in several steps may be built more than once.
func (p *process) await(done func(messages string) bool) {
	p.t.Helper()
	for {
		messages := p.readUntil("waiting for changes")
		if done(messages) {
			return
		}
		p.t.Log(messages)
	}
}

func (p *process) awaitCode(part string) {
	p.t.Helper()
	p.await(func(messages string) bool {
		return strings.Contains(messages, "built in") && strings.Contains(p.read("dist/out.js"), part)
	})
}

func (p *process) awaitMessage(part string) {
	p.t.Helper()
	p.await(func(messages string) bool { return strings.Contains(messages, part) })
}

func (p *process) signal(signal os.Signal, exitCode int) {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows has no signals to send")
	}
	p.check(p.cmd.Process.Signal(signal))
	rest, _ := io.ReadAll(p.stderr)
	_ = p.cmd.Wait()
	lacks(p.t, string(rest), "error")
	equal(p.t, p.cmd.ProcessState.ExitCode(), exitCode)
}

func TestWatchFollowsEdits(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"src/main.js": "import './lib/a';", "src/lib/a.js": "console.log('first');"})
	w := p.start(p.feopack("src/main.js", "-m", "-o", "dist/out.js", "--watch"))
	w.awaitCode("first")

	p.write("src/lib/a.js", "console.log('written');")
	w.awaitCode("written")

	for _, word := range []string{"renamed once", "renamed twice"} {
		p.write("src/lib/a.js~", "console.log('"+word+"');")
		p.check(os.Rename(p.path("src/lib/a.js~"), p.path("src/lib/a.js")))
		w.awaitCode(word)
	}

	p.write("src/lib/a.js", "const = 1;")
	w.awaitMessage("src/lib/a.js:1:7: error: ")
	contains(t, p.read("dist/out.js"), "renamed twice")

	p.write("src/lib/a.js", "import '../../new/deep/b.js';")
	w.awaitMessage("new/deep/b.js")
	p.write("new/deep/b.js", "console.log('created');")
	w.awaitCode("created")

	p.check(os.Remove(p.path("new/deep/b.js")))
	w.awaitMessage("new/deep/b.js")
	p.write("new/deep/b.js", "console.log('back');")
	w.awaitCode("back")

	// A module that is edited while nothing imports it must not come back stale.
	p.write("src/lib/a.js", "console.log('alone');")
	w.awaitCode("alone")
	p.write("new/deep/b.js", "console.log('meanwhile');")
	p.write("src/lib/a.js", "import '../../new/deep/b.js';")
	w.awaitCode("meanwhile")

	p.write("next/lib/a.js", "console.log('swapped');")
	p.write("next/main.js", "import './lib/a';")
	p.check(os.Rename(p.path("src"), p.path("old")))
	p.check(os.Rename(p.path("next"), p.path("src")))
	w.awaitCode("swapped")
	p.write("src/lib/a.js", "console.log('last');")
	w.awaitCode("last")

	w.signal(os.Interrupt, 0)
	rebuilt := p.read("dist/out.js") + p.read("dist/out.js.map")
	p.succeed("src/main.js", "-m", "-o", "dist/out.js")
	equal(t, rebuilt, p.read("dist/out.js")+p.read("dist/out.js.map"))
	equal(t, p.list("dist"), []string{"out.js", "out.js.map"})
}

func TestWatchFollowsResolution(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"package.json":  `{"type": "module", "imports": {"#x": "./x1.js"}}`,
		"tsconfig.json": `{"compilerOptions": {"paths": {"y": ["./y1.js"]}}}`,
		"src/main.ts":   "import '#x'; import 'y'; import './z'; import 'one';",
		"x1.js":         "log('x1');", "x2.js": "log('x2');", "y1.js": "log('y1');", "y2.js": "log('y2');",
		"src/z/index.js":            "log('folder');",
		"node_modules/one/index.js": "log('one');",
	})
	w := p.start(p.feopack("src/main.ts", "-o", "dist/out.js", "-w"))
	w.awaitCode("x1")
	p.write("package.json", `{"type": "module", "imports": {"#x": "./x2.js"}}`)
	w.awaitCode("x2")
	p.write("tsconfig.json", `{"compilerOptions": {"paths": {"y": ["./y2.js"]}}}`)
	w.awaitCode("y2")
	p.write("src/z.js", "log('file');")
	w.awaitCode("'file'")

	p.write("node_modules/two/index.js", "log('installed first');")
	p.write("src/main.ts", "import 'two';")
	w.awaitCode("installed first")
	p.write("src/main.ts", "import '@scope/three';")
	w.awaitMessage("@scope/three")
	p.write("node_modules/@scope/three/index.js", "log('installed later');")
	w.awaitCode("installed later")
}

func TestWatchFollowsTheConfig(t *testing.T) {
	t.Parallel()
	const config = `import banner from './build/banner.js';
		export default { input: 'main.js', output: { file: 'dist/out.js', banner: banner + process.env.ROLLUP_WATCH } };`
	p := newProject(t, counter, files{"rollup.config.js": "broken(", "build/banner.js": "export default '// one ';"})
	w := p.start(p.feopack("-cw", "--watch.onError", "echo hook ran"))
	w.awaitMessage("hook ran")
	p.write("rollup.config.js", config)
	w.awaitCode("// one true")
	p.write("build/banner.js", "export default '// two ';")
	w.awaitCode("// two true")
	p.write("rollup.config.js", "export default { inptu: 'main.js' };")
	w.awaitMessage(`did you mean "input"?`)
	p.write("counter.js", counter["counter.js"]+"console.log('while broken');")
	p.write("rollup.config.js", config)
	w.awaitCode("while broken")
	w.signal(syscall.SIGTERM, 0)
}

func TestWatchRefuses(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	contains(t, p.fail("main.js", "-w"), "--watch needs a file to write")
	contains(t, p.fail("-", "-w", "-o", "out.js"), "standard input")
	contains(t, p.fail("main.js", "-w", "-o", "out.js", "-f", "sytem"), "sytem")
}

func TestSignalLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	const wait = "import fs from 'node:fs'; fs.writeFileSync(process.env.STARTED, ''); setInterval(() => {}, 1000); await new Promise(() => {});"
	for _, args := range [][]string{{"-c", "wait.js"}, {"compare", "wait.js", "--timeout=100"}} {
		p := newProject(t, files{"wait.js": wait, "tmp/keep": ""})
		p.env = []string{"TMPDIR=" + p.path("tmp"), "STARTED=" + p.path("started")}
		running := p.start(p.feopack(args...))
		for deadline := time.Now().Add(time.Minute); os.Remove(p.path("started")) != nil; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%q never ran the code", args)
			}
		}
		running.signal(syscall.SIGTERM, 1)
		equal(t, p.list("."), []string{"package.json", "tmp/keep", "wait.js"})
	}
}
