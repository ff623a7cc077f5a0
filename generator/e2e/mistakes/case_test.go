package mistakes_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const (
	product  = "products/depot/"
	resource = "Shelf.yaml"
)

// testCase says how a root differs from testdata/base.
type testCase struct {
	// Want is the diagnostic that a mistake must get. With no lines or no word, any will do.
	Want struct {
		File, Word  string
		First, Last int
	}
	// File is the one that Edits, Empty and NoFinalNewline change. The default is the resource's.
	File string
	// Edits has, by line number in the base, the lines to remove (-) and to add (+) there.
	Edits          map[int]string
	Empty          bool
	NoFinalNewline bool `yaml:"no_final_newline"`
	// Copy names a copy of the resource's file, and Remove a file to leave out.
	Copy, Remove string
	// Prefix starts every file, and LineEnd ends every line.
	Prefix  string
	LineEnd string `yaml:"line_end"`
}

// readCases returns the cases in a file of testdata, by name.
func readCases(t *testing.T, file string) (cases map[string]testCase) {
	decoder := yaml.NewDecoder(strings.NewReader(rig.Read(t, "testdata", file)))
	decoder.KnownFields(true)
	rig.Must(t, decoder.Decode(&cases))
	return cases
}

// root writes the case into a new folder.
func (c testCase) root(t *testing.T) string {
	files := map[string]string{}
	for _, name := range []string{"product.yaml", resource} {
		files[name] = rig.Read(t, "testdata/base", product, name)
	}
	if c.Copy != "" {
		files[c.Copy] = files[resource]
	}
	edited := cmp.Or(c.File, resource)
	files[edited] = applyEdits(t, files[edited], c.Edits)
	if c.Empty {
		files[edited] = ""
	}
	if c.NoFinalNewline {
		files[edited] = strings.TrimSuffix(files[edited], "\n")
	}
	delete(files, c.Remove)

	saved := map[string]string{}
	for name, text := range files {
		saved[product+name] = c.Prefix + strings.ReplaceAll(text, "\n", cmp.Or(c.LineEnd, "\n"))
	}
	return rig.Root(t, saved)
}

func applyEdits(t *testing.T, text string, edits map[int]string) string {
	lines := slices.Collect(strings.Lines(text))
	// The last edit is made first, so that the others' line numbers still hold.
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(edits))) {
		at := number - 1
		for line := range strings.Lines(edits[number]) {
			switch {
			case line[0] == '+':
				lines = slices.Insert(lines, at, line[1:])
				at++
			case at < len(lines) && line == "-"+lines[at]:
				lines = slices.Delete(lines, at, at+1)
			default:
				t.Fatalf("the edit at line %d does not fit the base: %q", number, line)
			}
		}
	}
	return strings.Join(lines, "")
}
