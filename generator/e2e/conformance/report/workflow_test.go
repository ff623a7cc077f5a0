//go:build conformance

package report_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
)

func TestActionlint(t *testing.T) {
	workflows, _ := filepath.Glob(filepath.Join(rig.Repo(), ".github/workflows/*.yml"))
	if out, err := exec.Command("actionlint", workflows...).CombinedOutput(); err != nil || len(workflows) == 0 {
		t.Errorf("%v: %v\n%s", workflows, err, out)
	}
}

func TestMatcherReadsDiagnostics(t *testing.T) {
	var file struct {
		ProblemMatcher []struct{ Pattern []struct{ Regexp string } }
	}
	rig.Must(t, json.Unmarshal([]byte(rig.Read(t, rig.Repo(), ".github/tfloom-matcher.json")), &file))
	line := api.Diagnostic{Pos: api.Pos{File: "products/a b/C.yaml", Line: 3, Column: 5}, Severity: api.Warning, Message: "at x:1:2: error: y"}.String()
	got := regexp.MustCompile(file.ProblemMatcher[0].Pattern[0].Regexp).FindStringSubmatch(line)
	if diff := cmp.Diff([]string{line, "products/a b/C.yaml", "3", "5", "warning", "at x:1:2: error: y"}, got); diff != "" {
		t.Error(diff)
	}
}

// runStep runs the script of a workflow's step in dir. temp stands for the runner's own folder, and
// comes first on PATH.
func runStep(t *testing.T, workflow, id, dir, temp string, env ...string) (string, error) {
	var file struct {
		Jobs map[string]struct{ Steps []struct{ ID, Run string } }
	}
	rig.Must(t, yaml.Unmarshal([]byte(rig.Read(t, rig.Repo(), ".github/workflows", workflow)), &file))
	for _, job := range file.Jobs {
		for _, step := range job.Steps {
			if step.ID == id {
				cmd := exec.Command("bash", "-eo", "pipefail", "-c", step.Run)
				cmd.Dir, cmd.Env = dir, append(env, "PATH="+temp+":"+os.Getenv("PATH"), "RUNNER_TEMP="+temp, "HOME="+temp,
					"GITHUB_REPOSITORY=example/definitions", "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "summary"))
				out, err := cmd.CombinedOutput()
				return string(out), err
			}
		}
	}
	t.Fatalf("%s has no step %s", workflow, id)
	return "", nil
}

// fakeGH answers reads from files beside it, and prints each write.
const fakeGH = `#!/bin/sh
case "$*" in
auth*) ;;
*/pulls*) echo '[{"number": 7, "head": {"sha": "newest"}}]' ;;
*--paginate*) cat "$RUNNER_TEMP/comments" ;;
*) echo "$4 $5" ;;
esac
`

func withGH(t *testing.T, files gittest.Files) string {
	temp := rig.Root(t, files)
	rig.Must(t, os.WriteFile(filepath.Join(temp, "gh"), []byte(fakeGH), 0o755))
	return temp
}

func TestOneComment(t *testing.T) {
	const (
		text   = "## Diff report\n$(echo a) `b` \"c\" \\(d) é"
		others = `[{"id": 1, "user": {"login": "someone"}, "body": "<!-- tfloom diff -->"}, {"id": 2, "user": {"login": "github-actions[bot]"}, "body": "a"}]`
		own    = `[{"id": 3, "user": {"login": "github-actions[bot]"}, "body": "<!-- tfloom diff -->\nold"}]`
	)
	for _, c := range []struct{ sha, comments, want string }{
		{"newest", "[]", "POST repos/example/definitions/issues/7/comments\n"},
		{"newest", others, "POST repos/example/definitions/issues/7/comments\n"},
		{"newest", others + own, "PATCH repos/example/definitions/issues/comments/3\n"},
		{"older", own, ""},
	} {
		temp := withGH(t, gittest.Files{"comments": c.comments, "artifact/report.md": text})
		if out, err := runStep(t, "comment.yml", "post", temp, temp, "SHA="+c.sha, "HEAD=fork:branch"); err != nil || out != c.want {
			t.Errorf("got %q and %v, want %q", out, err, c.want)
		}
		var posted struct{ Body string }
		rig.Must(t, json.Unmarshal([]byte(rig.Read(t, temp, "body.json")), &posted))
		if want := "<!-- tfloom diff -->\n" + text + "\n\nFor commit " + c.sha + "."; posted.Body != want {
			t.Errorf("the comment is %q, want %q", posted.Body, want)
		}
	}
}

func TestReportAndPush(t *testing.T) {
	temp, repo, server := withGH(t, nil), t.TempDir(), t.TempDir()
	build := exec.Command("go", "build", "-o", filepath.Join(temp, "tfloom"), "./cmd/tfloom")
	build.Dir = rig.Repo()
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	rig.Must(t, os.CopyFS(repo, os.DirFS(filepath.Join(rig.Repo(), "generator/report/testdata/gke"))))
	gittest.Commit(t, repo, nil)
	names := []string{"terraform-provider-google", "terraform-provider-google-beta", "terraform-google-conversion", "terraform-google-kubernetes-engine"}
	for _, name := range names {
		gittest.Git(t, server, "init", "--quiet", "--bare", "owner/"+name)
	}
	push := func() (commits []string) {
		rig.Must(t, os.RemoveAll(filepath.Join(temp, "fresh")))
		if out, err := runStep(t, "downstreams.yml", "push", repo, temp, "GITHUB_SERVER_URL=file://"+server, "OWNER=owner"); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		for _, name := range names {
			commits = append(commits, strings.TrimSpace(gittest.Git(t, filepath.Join(server, "owner", name), "rev-list", "--count", "HEAD")))
		}
		return commits
	}
	push()
	rig.Must(t, os.Rename(filepath.Join(temp, "checkouts"), filepath.Join(temp, "before")))

	rig.Replace(t, repo, "products/container/NodePool.yaml", "delete_minutes: 30", "delete_minutes: 5")
	gittest.Commit(t, repo, nil)
	out, err := runStep(t, "report.yml", "compare", repo, temp)
	if err == nil || !strings.Contains(out, "\nproducts/container/NodePool.yaml:8:3: error: ") || !strings.Contains(rig.Read(t, temp, "report.md"), "**timeout-cut**") {
		t.Errorf("a breaking change must fail the check, at its line: %v\n%s", err, out)
	}
	if diff := cmp.Diff([]string{"2", "2", "1", "1"}, push()); diff != "" {
		t.Errorf("only the providers must get a second commit:\n%s", diff)
	}
}
