//go:build unix

// These tests run the commands that write to a real API, as processes, against a server of their own.
package live_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tfloom-live"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

var buildTfloom = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(scratch, "tfloom")
	return binary, terraform.Compile(context.Background(), rig.Repo(), "./cmd/tfloom", binary)
})

// project is a root, and the server that its provider's variables point to.
type project struct {
	t      *testing.T
	root   string
	server *desk
	env    []string
	tfloom string
	// temp is the commands' folder for temporary files.
	temp string
}

// newProject copies the right definitions, and those in some more folders of testdata. When the test ends, no
// file may hold the token, and no write may have reached someone else's object.
func newProject(t *testing.T, more ...string) *project {
	p := &project{t: t, root: t.TempDir(), server: startDesk(t)}
	var err error
	p.tfloom, err = buildTfloom()
	rig.Must(t, err)
	// Terraform's plugins have sockets there, whose paths must be short.
	p.temp, err = os.MkdirTemp(scratch, "")
	rig.Must(t, err)
	rig.Must(t, copyRoot(p.root, more...))
	p.env = []string{
		"ACME_DESK_CUSTOM_ENDPOINT=" + p.server.url, "ACME_TOKEN=" + token, "DESK_OWNER=ann",
		"TFLOOM=" + p.tfloom, "TFLOOM_ROOT=" + p.root, "TF_ACC=1", "TMPDIR=" + p.temp,
	}
	t.Cleanup(func() {
		p.wantTokenInNoFile()
		p.server.wantBystandersUntouched(t)
	})
	return p
}

func copyRoot(root string, more ...string) error {
	err := os.CopyFS(root, os.DirFS("testdata/desk"))
	for _, folder := range more {
		err = errors.Join(err, os.CopyFS(filepath.Join(root, "products/desk"), os.DirFS("testdata/"+folder)))
	}
	return err
}

func (p *project) wantTokenInNoFile() {
	p.t.Helper()
	for _, dir := range []string{p.root, p.temp} {
		rig.Must(p.t, filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
			if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(token)) {
				p.t.Errorf("%s holds the token", name)
			}
			return nil
		}))
	}
}

// wantClean checks that the server is as it was, and that the root has no journal or state left.
func (p *project) wantClean() {
	p.t.Helper()
	p.server.wantOnly(p.t, bystanders())
	p.wantNoJournal()
}

func (p *project) wantNoJournal() {
	p.t.Helper()
	left, err := filepath.Glob(filepath.Join(p.root, live.JournalFolder, "tf*"))
	rig.Must(p.t, err)
	rig.Equal(p.t, "the files of runs", []string(nil), left)
}

// process is a command in a process group of its own, as a shell would start it.
type process struct {
	*exec.Cmd
	t   *testing.T
	out bytes.Buffer
}

func (p *project) command(args ...string) *process {
	run := &process{Cmd: exec.Command(p.tfloom, args...), t: p.t}
	run.Dir, run.Env = p.root, append(os.Environ(), p.env...)
	run.Stdout, run.Stderr = &run.out, &run.out
	run.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return run
}

// want runs the process, checks its exit status and what it prints, and returns that.
func (run *process) want(status int, texts ...string) string {
	run.t.Helper()
	if run.Process == nil {
		rig.Must(run.t, run.Start())
	}
	_ = run.Wait() // the status says more
	out := run.out.String()
	if got := run.ProcessState.ExitCode(); got != status {
		run.t.Fatalf("%v should exit %d, but exits %d:\n%s", run.Args[1:], status, got, out)
	}
	for _, text := range texts {
		if !strings.Contains(out, text) {
			run.t.Errorf("%v should print %q, but prints:\n%s", run.Args[1:], text, out)
		}
	}
	if strings.Contains(out, token) {
		run.t.Errorf("%v prints the token:\n%s", run.Args[1:], out)
	}
	return out
}

// signal reaches the process and all that it has started.
func (run *process) signal(signal syscall.Signal) {
	if err := syscall.Kill(-run.Process.Pid, signal); err != nil {
		run.t.Error(err)
	}
}

// buildAcceptance generates a provider, compiles its tests, and returns their folder.
var buildAcceptance = sync.OnceValues(func() (string, error) {
	tfloom, err := buildTfloom()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "terraform-provider-acme/internal/acceptance")
	root := filepath.Join(scratch, "root")
	if err := copyRoot(root, "tested"); err != nil {
		return "", err
	}
	generate := exec.Command(tfloom, "generate", "--root", root, "--output", scratch)
	compile := exec.Command("go", "test", "-c", "-trimpath", "-ldflags=-s -w", "-o", "tests")
	compile.Dir = dir
	for _, cmd := range []*exec.Cmd{generate, compile} {
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return "", err
		}
	}
	return dir, nil
})

// acceptance prepares a run of the generated tests whose names match a pattern.
func (p *project) acceptance(pattern string) *process {
	dir, err := buildAcceptance()
	rig.Must(p.t, err)
	run := p.command("-test.v", "-test.run", pattern)
	run.Path, run.Dir = filepath.Join(dir, "tests"), dir
	run.Env = append(run.Env, "GOFLAGS=-trimpath") // so that the provider's build shares Go's cache
	return run
}
