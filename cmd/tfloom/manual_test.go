package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	needsServer = regexp.MustCompile(`(?s)## With a test server\n.*?\n## `)
	localLink   = regexp.MustCompile(`\]\(([\w./-]*)(#[\w-]+)?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\w-]`)
)

// Each page's commands run in order, in a git repository that holds the shipped definitions.
func TestManualCommands(t *testing.T) {
	bin := t.TempDir()
	for _, page := range []string{"README.md", "docs/add-a-field.md", "docs/add-a-resource.md"} {
		root := rig.CopyRepo(t)
		script := "git init -q . && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm start\n"
		// The part that needs a real server is a conformance test.
		text := needsServer.ReplaceAllString(read(t, rig.Repo(), page), "")
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			script += block[1]
		}
		// Sources are built where they are, and make test is what is running.
		script = strings.NewReplacer(
			"make generate", `make -C "$REPO" generate OUTPUT="$PWD/build"`, "go install", `go -C "$REPO" install`, "make test", `make -n -C "$REPO" test`,
		).Replace(script)
		cmd := exec.Command("sh", "-exc", script)
		cmd.Dir = root
		cmd.Env = append(os.Environ(), "REPO="+rig.Repo(), "GOBIN="+bin, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		out, err := cmd.CombinedOutput()
		if err != nil || !strings.Contains(string(out), "+ tfloom verify") {
			t.Fatalf("%s: %v\n%s", page, err, out[max(len(out)-4000, 0):])
		}
		if want := "node_config.kubelet_config.container_log_max_workers"; strings.Contains(page, "field") && !strings.Contains(string(out), want) {
			t.Errorf("%s: the report does not mention %s", page, want)
		}
	}
}

func TestManualLinks(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(rig.Repo(), "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(rig.Repo(), "README.md")) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !slices.Contains(anchors(read(t, target)), link[2]) {
				t.Errorf("%s links to %s%s, which does not exist", filepath.Base(page), link[1], link[2])
			}
		}
	}
}

// anchors lists what GitHub makes of a page's headings.
func anchors(page string) (found []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		found = append(found, "#"+notInAnchor.ReplaceAllString(strings.ReplaceAll(strings.ToLower(match[1]), " ", "-"), ""))
	}
	return found
}
