//go:build unix

package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/live"
)

// runs are the commands that make objects. Each makes at least two tickets, and a note in the first.
var runs = map[string]func(*project) *process{
	"learn":      func(p *project) *process { return p.command("learn", "--yes", "--product", "desk") },
	"verify":     func(p *project) *process { return p.command("verify", "--live", "--yes", "--quick") },
	"acceptance": func(p *project) *process { return p.acceptance("Ticket") },
}

// holdCreate starts a run, and returns once the server has made its second ticket. The answer, which has the
// ticket's number, waits for release.
func holdCreate(p *project, run *process) (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	p.server.when(2, "POST tickets ", func() {
		close(held)
		<-released
	})
	rig.Must(p.t, run.Start())
	select {
	case <-held:
	case <-time.After(5 * time.Minute):
		run.signal(syscall.SIGKILL)
		run.want(0, "a second ticket")
	}
	return func() { close(released) }
}

func TestAnInterruptLeavesNothing(t *testing.T) {
	t.Parallel()
	for name, prepare := range runs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			run := prepare(p)
			release := holdCreate(p, run)
			run.signal(syscall.SIGINT)
			time.Sleep(200 * time.Millisecond) // so that the signal comes before the answer
			release()
			run.want(1)
			p.wantClean()
		})
	}
}

func TestSweepRemovesWhatAKilledRunLeft(t *testing.T) {
	t.Parallel()
	for name, prepare := range runs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			run := prepare(p)
			release := holdCreate(p, run)
			p.command("sweep", "--yes").want(0, "is still going", "swept 0 objects")
			run.signal(syscall.SIGKILL)
			run.want(-1)
			release()
			p.wantTokenInNoFile()

			// Another run's object looks much like this run's.
			want := bystanders()
			want["tickets/99"] = object{"number": 99, "title": "tfabcdef0001-1"}
			p.server.put("tickets/99", want["tickets/99"])
			left := p.server.count()
			rig.Equal(t, "the run has left objects", true, left > len(want))

			elsewhere := startDesk(t)
			wrong := p.command("sweep", "--yes")
			wrong.Env = append(wrong.Env, "ACME_DESK_CUSTOM_ENDPOINT="+elsewhere.url)
			wrong.want(1, "its objects are at "+p.server.url)
			rig.Equal(t, "the writes to the other endpoint", []string(nil), elsewhere.log())
			p.command("sweep").want(1, "nothing was written")
			rig.Equal(t, "the objects before a yes", left, p.server.count())

			p.command("sweep", "--yes").want(0, "found acme_desk_ticket with tf")
			p.server.wantOnly(t, want)
			p.wantNoJournal()
		})
	}
}

func TestSweepLeavesAnObjectThatHasTakenAnOldNumber(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	record := `{"number":1,"downstream":"terraform-provider-acme","endpoint":"URL","type":"acme_desk_ticket",` +
		`"label":"tfabcdef0001","address":{"number":"1"}}` + "\n" + `{"number":2,"downstr`
	folder := filepath.Join(p.root, live.JournalFolder)
	rig.Must(t, os.Mkdir(folder, 0o777))
	rig.Must(t, os.WriteFile(filepath.Join(folder, "tfabcdef.jsonl"), []byte(strings.Replace(record, "URL", p.server.url, 1)), 0o600))
	p.command("sweep", "--yes").want(0, "does not show the run's prefix", "swept 0 objects")
	p.wantClean()
}
