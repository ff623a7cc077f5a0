//go:build unix

// Package servers runs real servers for tests: Gitea, RabbitMQ's management API and Prefect.
//
// Each listens on 127.0.0.1, keeps its data in a new folder, and has everything that would call out
// turned off. .ci/servers installs them. To run one by hand, see the command in serve.
package servers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// The servers' names.
const (
	Gitea    = "gitea"
	RabbitMQ = "rabbitmq"
	Prefect  = "prefect"
)

// Admin is the name of each server's administrator.
const Admin = "tfloom"

// startLimit is generous, since a busy machine takes many times the usual seconds.
const startLimit = 5 * time.Minute

var starters = map[string]func(*Server, context.Context) error{
	Gitea:    (*Server).startGitea,
	RabbitMQ: (*Server).startRabbitMQ,
	Prefect:  (*Server).startPrefect,
}

// Names lists the servers.
func Names() []string { return slices.Sorted(maps.Keys(starters)) }

// Server is a running server.
type Server struct {
	Name string
	// URL is the API's address. It ends in a slash.
	URL string
	// Description is a file with the API's description as the server publishes it, or "" if it has none.
	Description string
	// Settings are the provider settings with which to connect, such as token or ca_cert.
	Settings map[string]string
	// Password is the administrator's.
	Password string

	// prefix is where the server is installed, and dir holds its data and its log.
	prefix, dir string
	processes   []*process
	client      *http.Client

	// proxy refuses whatever the server sends to the outside, and callsOut records it.
	proxy    *httptest.Server
	mutex    sync.Mutex
	callsOut []string
}

// Start starts a server and waits until it answers. The caller must stop it.
func Start(ctx context.Context, name string) (*Server, error) {
	start := starters[name]
	if start == nil {
		return nil, fmt.Errorf("there is no server %q; choose one of %s", name, strings.Join(Names(), ", "))
	}
	dir, err := os.MkdirTemp("", "tfloom-"+name+"-")
	if err != nil {
		return nil, err
	}
	tools := cmp.Or(os.Getenv("TFLOOM_SERVERS"), filepath.Join(rig.Repo(), ".tools"))
	s := &Server{Name: name, Password: secret(), prefix: filepath.Join(tools, name), dir: dir, client: newClient(nil)}
	s.proxy = httptest.NewServer(http.HandlerFunc(s.refuse))

	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	if err := start(s, ctx); err != nil {
		err = fmt.Errorf("starting %s: %w\n%s", name, err, s.logTail())
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// ForTest starts a server for the length of a test.
func ForTest(t testing.TB, name string) *Server {
	t.Helper()
	s, err := Start(t.Context(), name)
	rig.Must(t, err)
	t.Cleanup(func() {
		if err := s.Stop(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Stop ends the server's processes and removes its data. It fails if the server has tried to call out.
func (s *Server) Stop() error {
	for _, p := range slices.Backward(s.processes) {
		p.stop()
	}
	s.client.CloseIdleConnections()
	s.proxy.Close()
	err := os.RemoveAll(s.dir)
	if len(s.callsOut) > 0 {
		err = errors.Join(err, fmt.Errorf("%s tried to reach %s", s.Name, strings.Join(s.callsOut, ", ")))
	}
	return err
}

// Env returns the environment variables that point one product of a provider at the server.
func (s *Server) Env(provider, product string) []string {
	env := []string{strings.ToUpper(provider+"_"+product) + "_CUSTOM_ENDPOINT=" + s.URL}
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		env = append(env, strings.ToUpper(provider+"_"+name)+"="+s.Settings[name])
	}
	return env
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.callsOut = append(s.callsOut, r.Host)
	http.Error(w, "this server may not call out", http.StatusForbidden)
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }

// write puts files in the server's folder.
func (s *Server) write(files map[string]string) error {
	for name, content := range files {
		if err := os.WriteFile(s.path(name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	return nil
}
