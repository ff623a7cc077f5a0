//go:build conformance

package guide_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/servers"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

var (
	codeBlock   = regexp.MustCompile("(?s)```(sh|text)\n(.*?)```")
	failingLine = regexp.MustCompile(`(?m)^(.*)# exits with (\d)$`)
)

// The guide's commands run in order on a real Gitea, and print the lines that it shows.
func TestAddAResource(t *testing.T) {
	gitea, bin := servers.ForTest(t, servers.Gitea), t.TempDir()
	rig.Command(t, rig.Repo(), "go", "build", "-o", filepath.Join(bin, "tfloom"), "./cmd/tfloom")

	_, section, _ := strings.Cut(rig.Read(t, rig.Repo(), "docs/add-a-resource.md"), "\n## With a test server\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := map[string]string{}
	for _, block := range codeBlock.FindAllStringSubmatch(section, -1) {
		blocks[block[1]] += block[2]
	}
	script := failingLine.ReplaceAllString(blocks["sh"], `status=0; $1 || status=$$?; test $$status = $2`)

	shell := exec.CommandContext(t.Context(), "sh", "-exc", `yes | sh -exc "$1"`, "guide", script)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(),
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "GITEA_URL="+strings.TrimSuffix(gitea.URL, "/api/v1/"),
		"GITEA_TOKEN="+gitea.Settings["token"], "GITEA_CA_CERT="+gitea.Settings["ca_cert"])
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for line := range strings.Lines(blocks["text"] + "Resources: 2 passed, 0 failed, 0 skipped\n") {
		if !strings.Contains(string(out), line) {
			t.Errorf("the commands do not print %q:\n%s", line, out)
		}
	}
}
