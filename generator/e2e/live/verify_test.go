//go:build unix

package live_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

var resultLine = regexp.MustCompile(`(?m)^(ok|FAIL|skip) +acme_desk_(\w+) `)

// results gives each resource's outcome in verify's output.
func results(out string) map[string]string {
	byResource := map[string]string{}
	for _, match := range resultLine.FindAllStringSubmatch(out, -1) {
		byResource[match[2]] = match[1]
	}
	return byResource
}

func TestTheServerJudges(t *testing.T) {
	t.Parallel()
	p := newProject(t, "wrong")
	out := p.command("verify", "--live", "--yes", "--work", filepath.Join(p.temp, "work")).want(2,
		"judged by the real API at "+p.server.url,
		"the example widget_fixed is not run: its names are fixed",
		"acme_desk_blanker.owner: change of only title: the field is not changed, but the server has lost its value",
		`acme_desk_keeper.colour: removal: the server still holds "#00aab0"`,
		`acme_desk_deaf.title: removal: the server still holds "my-title"`,
	)
	want := map[string]string{"widget": "ok", "ticket": "ok", "note": "ok", "blanker": "FAIL", "keeper": "FAIL", "deaf": "FAIL"}
	rig.Equal(t, "the results in\n"+out, want, results(out))
	isExample := regexp.MustCompile(`^POST widgets .*name:tf-test-my-widgettf\w+ owner:ann`).MatchString
	rig.Equal(t, "the example was made with its own name", true, slices.ContainsFunc(p.server.log(), isExample))
	rig.Equal(t, "writes overlapped", false, p.server.overlapped)
	p.wantClean()
}

func TestQuirksBringTheSameFaultsOutOffline(t *testing.T) {
	t.Parallel()
	p := newProject(t, "wrong")
	const quirks = `
Blanker:
  - {omitted: cleared}
Keeper:
  - {field: colour, default: grey, on_null: kept, on_empty: kept, omitted: kept}
Widget:
  - {field: size, default: MEDIUM}
`
	rig.Must(t, os.Remove(filepath.Join(p.root, "products/desk/Deaf.yaml")))
	rig.Must(t, os.Mkdir(filepath.Join(p.root, "products/desk/fake"), 0o777))
	rig.Must(t, os.WriteFile(filepath.Join(p.root, "products/desk/fake/quirks.yaml"), []byte(quirks), 0o666))
	out := p.command("verify", "--quick").want(2,
		"acme_desk_blanker.owner: change of only title: ",
		`acme_desk_keeper.colour: removal: the server holds "#00aab0", and not its default "grey"`,
	)
	want := map[string]string{"widget": "ok", "ticket": "ok", "note": "ok", "blanker": "FAIL", "keeper": "FAIL"}
	rig.Equal(t, "the results in\n"+out, want, results(out))
	rig.Equal(t, "the writes to the real API", []string(nil), p.server.log())
}

func TestNothingIsWrittenWithoutAYes(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for _, args := range [][]string{{"verify", "--live"}, {"learn", "--product", "desk"}} {
		for _, answer := range []string{"n\n", "\n", "yes please\n", ""} {
			run := p.command(args...)
			if answer != "" {
				run.Stdin = strings.NewReader(answer)
			}
			run.want(1, "writes to "+p.server.url, "nothing was written")
		}
	}
	rig.Equal(t, "the writes", []string(nil), p.server.log())
	p.wantClean()

	run := p.command("learn", "--resource", "Ticket")
	run.Stdin = strings.NewReader("y\n")
	run.want(0, "Go on?")
	rig.Equal(t, "a yes lets it write", true, len(p.server.log()) > 0)
	p.wantClean()
}

// Each of these definitions would have a careless tool change someone else's object. newProject checks that
// none is sent a write.
func TestWrongAddressesReachNoBystander(t *testing.T) {
	t.Parallel()
	const refusal = "tfloom writes only to objects that it has made"
	t.Run("verify", func(t *testing.T) {
		t.Parallel()
		p := newProject(t, "unsafe")
		out := p.command("verify", "--live", "--yes", "--quick").want(1, refusal, "these objects may be left")
		want := map[string]string{
			"widget": "ok", "ticket": "ok", "note": "ok", "singleton": "skip", "adopter": "FAIL",
			"wrong_link": "FAIL", "wrong_update": "FAIL", "wrong_delete": "FAIL", "wrong_create": "FAIL", "wrong_number": "FAIL",
		}
		rig.Equal(t, "the results in\n"+out, want, results(out))

		// Once the address of its delete is mended, a sweep removes what could not be.
		rig.Replace(t, p.root, "products/desk/WrongDelete.yaml", "bystander?name=", "")
		rig.Replace(t, p.root, "products/desk/WrongNumber.yaml", "parent", "number")
		p.command("sweep", "--yes").want(0)
		p.wantClean()
	})
	for _, resource := range []string{"WrongLink", "WrongUpdate", "WrongDelete", "WrongCreate", "WrongNumber", "Adopter"} {
		t.Run("learn "+resource, func(t *testing.T) {
			newProject(t, "unsafe").command("learn", "--yes", "--resource", resource).want(1, refusal)
		})
	}
	t.Run("a path that the server lacks", func(t *testing.T) {
		p := newProject(t)
		rig.Replace(t, p.root, "products/desk/Ticket.yaml", "self_link: tickets", "self_link: tockets")
		p.command("learn", "--yes", "--resource", "Ticket").want(1, "its collection lists its label")
		p.command("sweep", "--yes").want(1, "its collection lists its label")
		rig.Replace(t, p.root, "products/desk/Ticket.yaml", "tockets", "tickets")
		p.command("sweep", "--yes").want(0)
		p.wantClean()
	})
	t.Run("learn Singleton", func(t *testing.T) {
		newProject(t, "unsafe").command("learn", "--yes", "--resource", "Singleton").want(1, "could change someone else's")
	})
}

func TestARefusalShowsNoToken(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.env = append(p.env, "DESK_OWNER=nobody")
	p.acceptance("Widget/widget_basic").want(1, "Conflict for", "(sensitive)")
	p.wantClean()
}

func TestAcceptanceTestsOnARealAPI(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.acceptance("Widget|Ticket").want(0, "writes to "+p.server.url, "PASS: TestAccAcmeDeskWidget/widget_fixed", "PASS: TestAccAcmeDeskTicket/")
	isExample := regexp.MustCompile(`^POST widgets .*name:tf-test-my-widgettf\w+ owner:ann`).MatchString
	rig.Equal(t, "the example was made with its own name", true, slices.ContainsFunc(p.server.log(), isExample))
	p.wantClean()

	p.env = append(p.env, "DESK_OWNER=")
	p.acceptance("Widget/widget_basic").want(1, "needs the environment variable DESK_OWNER")
}

func TestAcceptanceTestsImport(t *testing.T) {
	t.Parallel()
	p := newProject(t, "tested")
	p.acceptance("Stamp/").want(1,
		"FAIL: TestAccAcmeDeskStamp/stamp_plain", "import: acme_desk_stamp.main differs from its configuration in hint",
		"PASS: TestAccAcmeDeskStamp/stamp_ignored", "PASS: TestAccAcmeDeskStamp/stamp_excluded",
	)
	p.wantClean()
}

func TestTheGatewayFollowsRenamesAndOperations(t *testing.T) {
	t.Parallel()
	p := newProject(t, "tested")
	p.acceptance("Board|Job").want(0, "PASS: TestAccAcmeDeskBoard/", "PASS: TestAccAcmeDeskJob/")
	p.wantClean()

	// The run dies before it hears that the rename has worked.
	run := p.acceptance("Board")
	started := make(chan struct{})
	p.server.when(1, "PATCH boards/", func() {
		<-started
		run.signal(syscall.SIGKILL)
	})
	rig.Must(t, run.Start())
	close(started)
	run.want(-1)
	p.command("sweep", "--yes").want(0, "found acme_desk_board boards/newtf")
	p.wantClean()
}
