package docs

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/templates/runtime/aws"
	"github.com/tfloom/tfloom/templates/runtime/google"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

// TestVendors keeps vendors/*.json equal to the runtime's schemas. Refresh them with -update.
func TestVendors(t *testing.T) {
	for name, runtime := range map[string]sdk.Vendor{"google": google.Vendor{}, "aws": aws.Vendor{}, "token": token.Vendor{Name: anyProvider}} {
		t.Run(name, func(t *testing.T) {
			words := append(capitalWords(name), strings.ToUpper(name)+"_PRODUCT_CUSTOM_ENDPOINT", anyProvider+"_PRODUCT_CUSTOM_ENDPOINT")
			for _, word := range words {
				t.Setenv(word, "")
			}
			v := vendor{DataSources: map[string]setting{}}
			v.Settings = describe(t, runtime.Schema([]*lifecycle.Product{{Name: "PRODUCT", BaseURL: "its default", Settings: []string{anySetting}}}), words)
			for short, source := range runtime.DataSources() {
				v.DataSources[short] = setting{Description: source.Description, Fields: describe(t, source.SchemaMap(), nil)}
			}
			data, err := json.MarshalIndent(v, "", "  ")
			if err != nil {
				t.Fatal(err)
			}
			golden.Check(t, "vendors/"+name+".json", string(data)+"\n")
		})
	}
}

// capitalWords finds the strings in a vendor's source that may be environment variables or allowed
// values. A schema holds those only inside functions.
func capitalWords(name string) (words []string) {
	var source []byte
	for _, file := range []string{"provider.go", name + ".go"} {
		data, _ := os.ReadFile(filepath.Join("../../../templates/runtime", name, file)) // a vendor has one of the two
		source = append(source, data...)
	}
	for _, match := range regexp.MustCompile(`"([A-Z][A-Z_]+)"`).FindAllSubmatch(source, -1) {
		if word := string(match[1]); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func describe(t *testing.T, attrs map[string]*schema.Schema, words []string) (settings []setting) {
	kinds := map[schema.ValueType]mapping.Kind{
		schema.TypeString: mapping.String, schema.TypeBool: mapping.Bool, schema.TypeInt: mapping.Int,
		schema.TypeMap: mapping.Map, schema.TypeList: mapping.List, schema.TypeSet: mapping.List,
	}
	for _, name := range slices.Sorted(maps.Keys(attrs)) {
		attr := attrs[name]
		if attr.Description == sdk.UnusedEndpoint {
			continue
		}
		s := setting{
			Name: name, Description: attr.Description, Kind: kinds[attr.Type], Default: attr.Default,
			Required: attr.Required, Output: attr.Computed && !attr.Optional, Sensitive: attr.Sensitive,
		}
		if block, ok := attr.Elem.(*schema.Resource); ok {
			s.Kind, s.Fields = mapping.Blocks, describe(t, block.SchemaMap(), words)
		}
		accepts := func(word string) bool { _, errs := attr.ValidateFunc(word, name); return len(errs) == 0 }
		for _, word := range words {
			if attr.ValidateFunc != nil && attr.Type == schema.TypeString && accepts(word) && !accepts("ANY_WORD") {
				s.Enum = append(s.Enum, word)
			}
			t.Setenv(word, "set")
			if value, _ := attr.DefaultValue(); value == "set" {
				s.Variables = append(s.Variables, word)
			}
			t.Setenv(word, "")
		}
		settings = append(settings, s)
	}
	return settings
}
