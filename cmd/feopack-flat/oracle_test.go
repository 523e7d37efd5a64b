package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

// An oracle is one process of the pinned TypeScript that serves many tests, with testdata/oracle.cjs.
type oracle struct{ port string }

func startOracle(t *testing.T) oracle {
	p := &project{t: t}
	node := exec.Command("node", "--eval", p.read("testdata/oracle.cjs"))
	node.Env, node.Stderr = append(os.Environ(), "NODE_PATH="+packages.Dir(t)), os.Stderr
	stdin, err := node.StdinPipe()
	p.check(err)
	stdout, err := node.StdoutPipe()
	p.check(err)
	p.check(node.Start())
	t.Cleanup(func() {
		stdin.Close()
		p.check(node.Wait())
	})
	port, err := bufio.NewReader(stdout).ReadString('\n')
	p.check(err)
	return oracle{strings.TrimSpace(port)}
}

func (o oracle) ask(p *project, job string, request map[string]any) (answer []string) {
	p.t.Helper()
	connection, err := net.Dial("tcp", "127.0.0.1:"+o.port)
	p.check(err)
	defer connection.Close()
	request["job"] = job
	p.check(json.NewEncoder(connection).Encode(request))
	p.check(connection.(*net.TCPConn).CloseWrite())
	p.check(json.NewDecoder(connection).Decode(&answer))
	return answer
}

// install gives a project a "typescript" whose command has the oracle do its work, and counts its runs in a file.
func (o oracle) install(p *project) {
	p.write("node_modules/typescript/package.json", `{"name": "typescript", "version": "5.9.3"}`)
	p.write("node_modules/typescript/bin/tsc", fmt.Sprintf(`
		require('node:fs').appendFileSync(__dirname + '/runs', '.');
		let answer = '';
		const socket = require('node:net').connect(%s, '127.0.0.1').setEncoding('utf8');
		socket.end(JSON.stringify({ job: 'tsc', dir: process.cwd(), args: process.argv.slice(2) }));
		socket.on('data', data => answer += data).on('end', () => {
			const [status, printed] = JSON.parse(answer);
			process.stdout.write(printed ?? status);
			process.exitCode = Number(status);
		});`, o.port))
}

// notForNode lists the cases whose output from tsc Node cannot run as it is.
var notForNode = []string{
	// They import what only a bundler resolves.
	"ts/tsconfig-paths-through-extends", "ts/js-specifier-finds-ts-source", "ts/jsx-in-commonjs",
	"ts/extensions-in-upper-case", "ts/commonjs-files-are-strict-as-with-tsc",
	// It needs --define.
	"ts/defines-see-through-casts",
	// tsc writes "-1 ** 2", and "await" in a function that is not async.
	"ts/const-enums-are-inlined", "decorators/javascript-keeps-await-super-and-names",
}

// TestCasesAgreeWithTSC compiles each TypeScript case with tsc, and requires the output that TestCases requires of its bundle.
func TestCasesAgreeWithTSC(t *testing.T) {
	if testing.Short() {
		t.Skip("runs tsc")
	}
	t.Parallel()
	oracle := startOracle(t)
	eachArchive(t, "testdata/cases", func(t *testing.T, name string, archive *txtar.Archive) {
		hasOutput := slices.ContainsFunc(archive.Files, func(file txtar.File) bool { return file.Name == "want" })
		if group, _, _ := strings.Cut(name, "/"); group != "ts" && group != "decorators" || !hasOutput || slices.Contains(notForNode, name) {
			return
		}
		c := readCase(t, archive)
		entries := c.entries("src", "")
		equal(t, oracle.ask(c.project, "transpile", map[string]any{"dir": c.path("src"), "entries": entries}), []string{})
		for i, entry := range entries {
			entries[i] = scriptEnding.ReplaceAllString(entry, ".${1}js")
		}
		equal(t, c.execute(entries), strings.TrimRight(c.expected["want"], "\n"))
	})
}
