package synth

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
)

// This file guesses what a person would write in a field. Its places and paths are spelled as Google's are,
// which APIs with no rule for them take as well as any other text.

// usualNumber keeps a minimum below its maximum, and a count between them.
func usualNumber(name string) int64 {
	for word := range strings.SplitSeq(name, "_") {
		switch word {
		case "min", "minimum":
			return 1
		case "max", "maximum":
			return 10
		}
	}
	return 3
}

// usualText is what a person might write, going by the field's type, hooks and name.
func (m Maker) usualText(f *model.Field, rules rules, n int) string {
	name := "_" + f.Name
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(name, s) })
	}
	isTime := f.Def != nil && f.Def.Type == "Time"
	word := m.word(f, n)
	switch {
	case rules.hookNamed("json"):
		return fmt.Sprintf(`{"key":"value-%d"}`, n+1)
	case rules.hookNamed("base64"):
		return base64.StdEncoding.EncodeToString([]byte(word))
	case rules.hookNamed("texttobool"):
		return []string{"TRUE", "FALSE"}[n%2]
	case isTime || rules.hookNamed("rfc3339"):
		return fmt.Sprintf("20%d-01-02T15:04:05Z", 40+n)
	case rules.hookNamed("duration") || ends("_duration", "_ttl"):
		return fmt.Sprintf("%ds", 600*(n+1))
	case rules.hookNamed("relativepath"):
		return "projects/my-project/global/" + strings.TrimSuffix(api.Camel(f.Name), "s") + "s/" + word
	case f.Link != "":
		return word // a reference names another object, whatever the field is called
	case ends("_cidr", "_cidr_block", "_cidr_range"):
		return fmt.Sprintf("10.%d.0.0/20", n+1)
	case ends("_zone", "_zones", "_locations"):
		return "us-central1-" + string("abcf"[n%4])
	case ends("_region", "_location"):
		return []string{"us-central1", "europe-west1", "asia-east1"}[n%3]
	case ends("_project", "_project_id") && n == 0:
		return "my-project"
	case ends("_email", "_service_account"):
		return word + "@example.com"
	}
	return word
}

// word is a name that most APIs accept.
func (m Maker) word(f *model.Field, n int) string {
	label, noun := "my", f.Name
	namesObject := Addresses(m.Resource, f) || f.Parent == nil && f.Name == "name"
	// A write-only value has the label too, so that a search for it finds no other object's.
	if namesObject || f.WriteOnly {
		label = cmp.Or(m.Label, label)
		if f.Name == "name" {
			noun = api.Snake(m.Resource.Name)
		}
	}
	if f.Parent != nil && f.Link != "" {
		// Two blocks seldom refer to the same object.
		noun = f.Parent.Name + "_" + noun
	}
	const longest = 20
	noun = strings.Trim(strings.ReplaceAll(noun[:min(len(noun), longest)], "_", "-"), "-")
	if n > 0 {
		return fmt.Sprintf("%s-%s-%d", label, noun, n+1)
	}
	return label + "-" + noun
}
