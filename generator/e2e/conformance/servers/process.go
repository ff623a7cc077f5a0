//go:build unix

package servers

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const logName = "server.log"

// watched runs its arguments, and kills their process group once standard input closes. The system
// closes that when this process ends, so even a test that is killed leaves no server behind.
const watched = `exec 3<&0; (read -r _ <&3; kill -KILL 0) & exec "$@" </dev/null 3<&-`

// process is a program that runs in the background, in a process group of its own.
type process struct {
	name     string
	group    int
	lifeline io.Closer
	ended    chan struct{}
}

func (p *process) stop() {
	_ = p.lifeline.Close() // already closed if the program has ended
	<-p.ended
}

// launcher says how to run a server's programs.
type launcher struct {
	*Server
	env []string
	// user is nil for the current one.
	user *syscall.Credential
}

// program finds a file of the server's installation.
func (s *Server) program(name string) (string, error) {
	path := filepath.Join(s.prefix, name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%w; source .ci/tools to install the servers, or set TFLOOM_SERVERS to their folder", err)
	}
	return path, nil
}

// command inherits no variable, so that the user's own settings and credentials cannot reach the server.
func (l launcher) command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = l.dir
	cmd.Env = append([]string{
		"PATH=" + filepath.Join(l.prefix, "bin") + ":/usr/bin:/bin",
		"HOME=" + l.dir,
		"TMPDIR=" + l.dir,
		"LANG=C.UTF-8",
		"HTTP_PROXY=" + l.proxy.URL,
		"HTTPS_PROXY=" + l.proxy.URL,
		"NO_PROXY=127.0.0.1,localhost",
	}, l.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: l.user}
	return cmd
}

// run runs a program to its end, and returns what it printed.
func (l launcher) run(ctx context.Context, name string, args ...string) (string, error) {
	path, err := l.program(name)
	if err != nil {
		return "", err
	}
	cmd := l.command(ctx, path, args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s%s", name, args[0], err, out, stderr.String())
	}
	return strings.TrimSpace(string(out)), nil
}

// spawn starts a program that runs until the server is stopped.
func (l launcher) spawn(name string, args ...string) error {
	path, err := l.program(name)
	if err != nil {
		return err
	}
	log, err := os.OpenFile(l.path(logName), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // the program has its own copy

	cmd := l.command(context.Background(), "/bin/sh", append([]string{"-c", watched, "sh", path}, args...)...)
	cmd.Stdout, cmd.Stderr = log, log
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p := &process{name: name, group: cmd.Process.Pid, lifeline: lifeline, ended: make(chan struct{})}
	l.processes = append(l.processes, p)
	go func() {
		_ = cmd.Wait() // it is killed in the end, and the log explains an earlier exit
		close(p.ended)
	}()
	return nil
}

// await repeats a check until it passes. It gives up as soon as one of the server's programs ends.
func (s *Server) await(ctx context.Context, check func() error) error {
	for {
		err := check()
		if err == nil {
			return nil
		}
		for _, p := range s.processes {
			select {
			case <-p.ended:
				return fmt.Errorf("%s has ended", p.name)
			default:
			}
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w; the last check gave: %w", ctx.Err(), err)
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func (s *Server) logTail() string {
	const size = 4000
	data, _ := os.ReadFile(s.path(logName)) // there is none if no program has started
	return string(data[max(0, len(data)-size):])
}

// freePorts returns ports of 127.0.0.1 that differ, and that nothing listens on.
func freePorts(count int) ([]string, error) {
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }() // held until all are chosen
		ports = append(ports, fmt.Sprint(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

func secret() string { return "p" + rand.Text() }
