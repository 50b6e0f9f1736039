//go:build linux

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/yuin/goldmark/ast"

	"txagent/agent/llm/llmtest"
	"txagent/ps/link"
)

// example is a code block, with the comments above it that docs/dev/releasing.md lists.
type example struct {
	code  string
	marks map[string][]string
}

var (
	callsUs      = regexp.MustCompile(`(?m)(^|[\s(|;&])(\.[/\\])?(txagent|curl)(\.exe)?(\s|$)`)
	shellComment = regexp.MustCompile(`(?m)\s# .*$`)
	exampleMark  = regexp.MustCompile(`^<!-- (prints|then|model calls|serves|not run): (\S.*) -->\s*$`)
)

func (p docPage) examples(t *testing.T) (examples []example) {
	for _, node := range p.nodes {
		if node.Kind() != ast.KindFencedCodeBlock && node.Kind() != ast.KindCodeBlock {
			continue
		}
		e := example{string(node.Lines().Value(p.source)), map[string][]string{}}
		for above := node.PreviousSibling(); above != nil && above.Kind() == ast.KindHTMLBlock; above = above.PreviousSibling() {
			comment := string(above.Lines().Value(p.source))
			if mark := exampleMark.FindStringSubmatch(comment); mark != nil {
				e.marks[mark[1]] = append([]string{mark[2]}, e.marks[mark[1]]...)
			} else {
				t.Errorf("%s: unknown mark %s", p.name(), comment)
			}
		}
		switch {
		case e.marks["not run"] != nil:
		case e.marks["prints"] != nil || e.marks["serves"] != nil:
			examples = append(examples, e)
		case callsUs.MatchString(shellComment.ReplaceAllString(e.code, "")) && !strings.Contains(e.code, "──"): // a drawing is no example
			t.Errorf("%s: say what this example prints, or why it is not run (see docs/dev/releasing.md):\n%s", p.name(), e.code)
		}
	}
	return examples
}

// reader is someone who has unpacked TxAgent into their home, and pastes examples into bash.
type reader struct {
	t     *testing.T
	home  string
	model *llmtest.Server
}

func newReader(t *testing.T) reader {
	r := reader{t, t.TempDir(), llmtest.New(t)}
	program, err := binary()
	docs, _ := filepath.Abs(checkout + "/docs")
	if err = errors.Join(err, os.Symlink(program, r.home+"/txagent"), os.Symlink(docs, r.home+"/docs"),
		os.WriteFile(r.home+"/xdg-open", []byte("#!/bin/sh\necho \"$1\" >\"$HOME/opened\"\n"), 0o700),
		os.WriteFile(r.home+"/go", []byte("#!/bin/sh\n[ \"$1 $2\" = 'run .' ] && shift 2 && exec txagent \"$@\"\n"), 0o700), // it is built already
		os.WriteFile(r.home+"/.curlrc", []byte("fail-with-body\nsilent\nshow-error\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r reader) shell(code string) (*exec.Cmd, *output) {
	cmd, printed := exec.CommandContext(r.t.Context(), "bash", "-euo", "pipefail", "-c", code), new(output)
	cmd.Env = []string{"HOME=" + r.home, "PATH=" + r.home + ":" + os.Getenv("PATH"), "DBUS_SESSION_BUS_ADDRESS=unix:path=" + r.home + "/no-bus"}
	for name, value := range r.model.Env() {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = r.home, printed, printed, 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	return cmd, printed
}

// serve runs a command that starts the demo, and waits for the page to be opened on the study.
func (r reader) serve(code, study string) {
	cmd, printed := r.shell("exec " + strings.TrimSpace(shellComment.ReplaceAllString(code, "")) + " --addr 127.0.0.1:0")
	if err := cmd.Start(); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() {
		if _ = cmd.Wait(); r.t.Failed() {
			r.t.Logf("the daemon printed:\n%s", printed)
		}
	})
	d := &daemon{t: r.t}
	eventually(r.t, "the page is opened", func() bool {
		d.Daemon, _ = link.Find(r.t.Context(), r.home+"/.config/TxAgent/demo") // until it listens
		opened, _ := os.ReadFile(r.home + "/opened")
		return string(opened) == d.LaunchLink()+"\n"
	})
	d.awaitPS()
	if got := d.curl(200, "/api/status", "").Get("ps.0.study").Str; got != study {
		r.t.Errorf("the study is %q, want %q", got, study)
	}
}

func (r reader) paste(e example) {
	for _, call := range e.marks["model calls"] {
		name, arguments, _ := strings.Cut(call, " ")
		r.model.Script(llmtest.Use(name, arguments), llmtest.Say("That is the model's answer."))
	}
	// Variables carry over from block to block, as in the reader's one shell.
	cmd, printed := r.shell("set -a; [ ! -f ~/variables ] || . ~/variables\n" + e.code + strings.Join(e.marks["then"], "\n") + "\nexport -p >~/variables")
	if err := cmd.Run(); err != nil {
		r.t.Fatalf("%s%v:\n%s", e.code, err, printed)
	}
	rest, found := printed.String(), false
	for want := range strings.SplitSeq(strings.Join(e.marks["prints"], " … "), " … ") {
		if _, rest, found = strings.Cut(rest, want); !found {
			r.t.Fatalf("%sdid not print %q in its place:\n%s", e.code, want, printed)
		}
	}
}

func TestDocsExamplesRunOnTheDemo(t *testing.T) {
	needCurl(t)
	if _, err := exec.LookPath("jq"); err != nil && os.Getenv("CI") == "" {
		t.Skip("jq is not installed")
	}
	t.Parallel()
	for _, page := range docPages(t) {
		examples := page.examples(t)
		if len(examples) == 0 {
			continue
		}
		t.Run(page.name(), func(t *testing.T) {
			t.Parallel()
			r := newReader(t)
			if study := examples[0].marks["serves"]; study != nil {
				r.serve(examples[0].code, study[0])
				examples = examples[1:]
			} else {
				r.serve("txagent --demo", "Demo line UB10")
			}
			for _, e := range examples {
				r.paste(e)
			}
		})
	}
}

var (
	mention     = regexp.MustCompile(`^txagent((?: [a-z]+\b){0,2})(?: |$)`)
	mentionFlag = regexp.MustCompile(`--[a-z0-9-]+`)
)

// A command within a sentence often has placeholders, so it is held against the help.
func TestDocsMentionOnlyRealCommands(t *testing.T) {
	t.Parallel()
	helps := map[string]string{}
	for _, page := range docPages(t) {
		for _, node := range page.nodes {
			if node.Kind() != ast.KindCodeSpan {
				continue
			}
			line := page.words(node)
			found := mention.FindStringSubmatch(line)
			if found == nil {
				continue
			}
			name := found[1]
			if name == "" {
				name = " serve"
			}
			if helps[name] == "" {
				cmd, _ := command(t, nil, append(strings.Fields(name), "--help")...)
				helps[name] = finish(t, cmd, 0).out
			}
			for _, want := range append(mentionFlag.FindAllString(line, -1), "Usage: txagent "+strings.Fields(name)[0]) {
				if !strings.Contains(helps[name], want) {
					t.Errorf("%s has `%s`, but the help has no %q", page.name(), line, want)
				}
			}
		}
	}
}
