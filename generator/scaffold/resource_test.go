package scaffold

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// Whatever its keys and parameters are called, a listed resource is drafted as YAML or refused for a broken reference.
func TestEveryListedResourceIsDrafted(t *testing.T) {
	data, err := os.ReadFile("../../cmd/tfloom/testdata/apis/library.yaml")
	if err != nil {
		t.Fatal(err)
	}
	word := regexp.MustCompile(`\b(name|id|owner|shelf|branch|username|login|title|metadata|result|secrets|text|get|put|post|object|integer)\b`)
	words := []string{"id", "name", "a.b_name", "é", "_", "9", "count", "project", "data", "id_or_name", "patch", "array"}
	random, file, drafts := rand.New(rand.NewPCG(3, 4)), filepath.Join(t.TempDir(), "api.yaml"), 0
	for range 100 {
		document := word.ReplaceAllStringFunc(string(data), func(old string) string {
			if random.IntN(6) > 0 {
				return old
			}
			return words[random.IntN(len(words))]
		})
		if err := os.WriteFile(file, []byte(document), 0o666); err != nil {
			t.Fatal(err)
		}
		source, err := OpenSource(t.Context(), ".", nil, file, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range source.GA.Collections() {
			files, err := Resource(Request{Source: source, Folder: "library", Choice: Choice{Path: c.Path}})
			if err == nil {
				drafts++
				err = yaml.Unmarshal(files[0].Data, new(map[string]any))
			}
			if err != nil && !strings.Contains(err.Error(), "referred to but not defined") {
				t.Fatalf("%s: %v\n%s", c.Path, err, document)
			}
		}
	}
	if drafts < 300 {
		t.Errorf("only %d resources were drafted", drafts)
	}
}
