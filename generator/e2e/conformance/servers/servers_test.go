//go:build conformance && unix

package servers

import (
	"errors"
	"net"
	"net/url"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestStartAndStop(t *testing.T) {
	for name, path := range map[string]string{Gitea: "user", RabbitMQ: "whoami", Prefect: "admin/settings"} {
		t.Run(name, func(t *testing.T) {
			s, err := Start(t.Context(), name)
			rig.Must(t, err)
			_, err = s.succeed(t.Context(), "GET", path, "")
			if name == Gitea && err == nil {
				// This needs git, which Gitea finds beside itself.
				_, err = s.succeed(t.Context(), "POST", "user/repos", `{"name": "r", "auto_init": true}`)
			}
			s.Settings, s.Password = nil, "wrong"
			stranger, strangerErr := s.Do(t.Context(), "GET", path, "")
			rig.Must(t, errors.Join(err, strangerErr, s.Stop()))
			rig.Equal(t, "a wrong password's status", 401, stranger.Status)

			for _, p := range s.processes {
				wantEnded(t, p)
			}
			address, err := url.Parse(s.URL)
			rig.Must(t, err)
			if connection, err := net.Dial("tcp", address.Host); err == nil {
				t.Error("the port is still open", connection.Close())
			}
			if _, err := os.Stat(s.dir); err == nil {
				t.Errorf("%s is left", s.dir)
			}
		})
	}
}

// wantEnded gives the system a moment to remove the killed members of a process group.
func wantEnded(t *testing.T, p *process) {
	for start := time.Now(); syscall.Kill(-p.group, 0) == nil; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("a process of %s is left", p.name)
		}
	}
}

func TestMissingProgramIsAnError(t *testing.T) {
	t.Setenv("TFLOOM_SERVERS", t.TempDir())
	for _, name := range Names() {
		if _, err := Start(t.Context(), name); err == nil || !strings.Contains(err.Error(), "source .ci/tools") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
