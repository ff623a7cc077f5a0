//go:build conformance && unix

// Package learn_test goes from each real server's description to a verified provider, with no edit by hand.
package learn_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/generator/e2e/conformance/servers"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// The command's exit statuses.
const (
	success = 0
	found   = 2
)

var (
	addedKey   = regexp.MustCompile(`(?m)^    \+ (\w+):`)
	passedLive = regexp.MustCompile(`(?m)^ok .*\n +judged by the real API`)
	runLabel   = regexp.MustCompile(`(?i)tf[a-z2-7]{6}\d{4}`)
)

func TestLearntProvidersPassOnRealServers(t *testing.T) {
	for name, c := range serverCases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := servers.ForTest(t, name)
			shell := rig.Shell{Dir: t.TempDir(), Env: server.Env(name, name)}
			run := func(t *testing.T, status int, args ...string) string {
				t.Helper()
				start := time.Now()
				out := shell.Run(t, status, args...)
				t.Logf("%s took %s", strings.Join(args, " "), time.Since(start).Round(time.Second))
				return out
			}
			shell.Run(t, success, "init", name)
			rig.Must(t, os.RemoveAll(filepath.Join(shell.Dir, "products/store")))
			draft(t, shell, server, c.drafts)
			rig.Must(t, os.CopyFS(filepath.Join(shell.Dir, "products", name), os.DirFS(filepath.Join("testdata", name))))

			report := run(t, success, "learn", "--product", name, "--yes")
			learnt := shell.Files(t)
			checkControlsCover(t, report)
			t.Run("again", func(t *testing.T) {
				run(t, success, "learn", "--product", name, "--yes")
				rig.Equal(t, "the files", learnt, shell.Files(t))
			})
			t.Run("offline", func(t *testing.T) {
				run(t, success, "validate", "--strict")
				run(t, success, "verify")
			})
			t.Run("live", func(t *testing.T) {
				verified := run(t, success, "verify", "--live", "--yes")
				rig.Equal(t, "the resources that passed", c.passing, len(passedLive.FindAllString(verified, -1)))
			})
			t.Run("controls", func(t *testing.T) { checkControls(t, name, learnt, c.controls) })
			draft(t, shell, server, c.unsettled)
			for resource := range c.unsettled {
				values := filepath.Join("products", name, "fake/values.yaml")
				more := rig.Read(t, shell.Dir, values) + rig.Read(t, "testdata", name+"-"+resource+".values.yaml")
				rig.Must(t, os.WriteFile(filepath.Join(shell.Dir, values), []byte(more), 0o666))
				run(t, found, "learn", "--product", name, "--resource", resource, "--yes")
			}
			checkNothingIsLeft(t, shell, server, c.lists)
		})
	}
}

func draft(t *testing.T, shell rig.Shell, server *servers.Server, resources map[string][]string) {
	for resource, args := range resources {
		rig.Must(t, os.WriteFile(filepath.Join(shell.Dir, "api.json"), []byte(rig.Read(t, server.Description)), 0o666))
		common := []string{"scaffold", "--from", "api.json", "--product", server.Name, "--resource", resource}
		shell.Run(t, success, append(common, args...)...)
	}
}

func checkNothingIsLeft(t *testing.T, shell rig.Shell, server *servers.Server, lists []string) {
	for _, request := range lists {
		method, path, _ := strings.Cut(request, " ")
		body := map[string]string{"POST": "{}"}[method]
		response, err := server.Do(t.Context(), method, path, body)
		rig.Must(t, err)
		rig.Equal(t, "the status of "+request, 200, response.Status)
		rig.Equal(t, "the labels in "+request, []string{}, runLabel.FindAllString(string(response.Body), -1))
	}
	for path, text := range shell.Files(t) {
		for _, secret := range []string{server.Password, server.Settings["token"]} {
			if secret != "" && strings.Contains(text, secret) {
				t.Errorf("%s has a credential", path)
			}
		}
	}
}

// checkControlsCover makes sure that each kind of key in learn's report has a control on some server.
func checkControlsCover(t *testing.T, report string) {
	covered := slices.Clone(uncontrolled)
	for _, c := range serverCases {
		for _, control := range c.controls {
			covered = append(covered, control.key)
		}
	}
	for _, match := range addedKey.FindAllStringSubmatch(report, -1) {
		if key := match[1]; !slices.Contains(covered, key) {
			t.Errorf("no control takes out %s", key)
			covered = append(covered, key)
		}
	}
}

// checkControls verifies, offline, a root that has only the controls' resources, each without its key.
func checkControls(t *testing.T, product string, learnt map[string]string, controls []control) {
	folder := "products/" + product + "/"
	files := map[string]string{}
	for path, text := range learnt {
		isDefinition := filepath.Dir(path)+"/" == folder && path != folder+"product.yaml"
		if strings.HasPrefix(path, folder+"fake/") {
			files[path] = onlyResources(t, text, controls)
		} else if !isDefinition {
			files[path] = text
		}
	}
	for _, c := range controls {
		path := folder + c.resource + ".yaml"
		files[path] = withoutKey(t, learnt[path], c)
	}
	report := rig.Shell{Dir: rig.Root(t, files)}.Run(t, found, "verify")
	for _, c := range controls {
		failure := regexp.MustCompile(`(?m)/` + c.resource + `\.yaml:\d+:\d+: error: .*` + c.field)
		if !failure.MatchString(report) {
			t.Errorf("verify has not missed %v", c)
		}
	}
	if t.Failed() {
		t.Log(report)
	}
}

// onlyResources cuts a file of values or quirks down to the controls' resources.
func onlyResources(t *testing.T, text string, controls []control) string {
	var all map[string]yaml.Node
	rig.Must(t, yaml.Unmarshal([]byte(text), &all))
	kept := map[string]yaml.Node{}
	for _, c := range controls {
		if node, has := all[c.resource]; has {
			kept[c.resource] = node
		}
	}
	data, err := yaml.Marshal(kept)
	rig.Must(t, err)
	return string(data)
}

func withoutKey(t *testing.T, definition string, c control) string {
	// A key has a line of its own, or is in a route's braces.
	key := regexp.MustCompile(`(?m)^    ` + c.key + `: .*\n|` + c.key + `: \w+, |, ` + c.key + `: \w+`)
	const start = "\n  - name: "
	fields := strings.Split(definition, start)
	for i, field := range fields {
		if c.field == "" || strings.HasPrefix(field, c.field+"\n") {
			fields[i] = strings.TrimSuffix(key.ReplaceAllString(field+"\n", ""), "\n")
		}
	}
	edited := strings.Join(fields, start)
	if edited == definition {
		t.Fatalf("%v was not learnt", c)
	}
	return edited
}
