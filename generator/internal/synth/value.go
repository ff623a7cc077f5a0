package synth

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// tries bounds each search for another value.
const tries = 8

// value returns the field's nth value. Without a picker, blocks are as small as they can be.
func (m Maker) value(f *model.Field, n int, pick picker) any {
	switch f.Kind {
	case mapping.Map:
		entries := Config{"team": m.entry(f, n, fmt.Sprint("value-", n+1))}
		if n > 0 {
			entries[fmt.Sprint("key-", n)] = m.entry(f, 0, "added")
		}
		return entries
	case mapping.List, mapping.Block, mapping.Blocks, mapping.NamedBlocks:
		items := make([]any, max(f.MinItems, 1))
		for i := range items {
			if f.Kind == mapping.List {
				items[i] = m.scalar(f, f.Elem, n+i)
			} else {
				items[i] = m.item(f, n+i, pick)
			}
		}
		return items
	}
	// A value that means the same as no value would prove little, so the others come first.
	if v := m.scalar(f, f.Kind, 0); reflect.DeepEqual(v, f.Default) || reflect.DeepEqual(v, f.ServerDefault) {
		n++
	}
	return m.scalar(f, f.Kind, n)
}

// entry returns the nth value of a map's entries.
func (m Maker) entry(f *model.Field, n int, usual string) any {
	return cmp.Or(m.hint(f, n), any(usual))
}

func (m Maker) hint(f *model.Field, n int) any {
	if m.Hint == nil {
		return nil
	}
	return m.Hint(f, n)
}

// item makes one block. It is empty only if that means something, or nothing can go in it.
func (m Maker) item(f *model.Field, n int, pick picker) Config {
	if pick == nil {
		pick = func(*model.Field) (int, bool) { return 0, false }
	}
	attrs := m.block(f.Children, n, pick)
	if len(attrs) > 0 || f.KeepEmpty && f.Kind == mapping.Block {
		return attrs
	}
	if i := slices.IndexFunc(f.Children, m.wanted); i >= 0 {
		attrs[f.Children[i].Name] = m.value(f.Children[i], n, nil)
	}
	return attrs
}

func (m Maker) scalar(f *model.Field, kind mapping.Kind, n int) any {
	if v := m.hint(f, n); v != nil {
		return v
	}
	rules := rulesOf(m.Resource, f)
	switch kind {
	case mapping.Bool:
		return n%2 == 0
	case mapping.Int:
		return rules.number(usualNumber(f.Name), n)
	case mapping.Float:
		return float64(n%7+1) / 8
	case mapping.Map:
		return Config{"team": fmt.Sprint("value-", n+1)}
	}
	if len(f.Enum) > 0 {
		values := slices.DeleteFunc(slices.Clone(f.Enum), func(v string) bool { return v == "" || strings.HasSuffix(v, "UNSPECIFIED") })
		if len(values) == 0 {
			values = f.Enum
		}
		return values[n%len(values)]
	}
	return rules.text(m.usualText(f, rules, n), n)
}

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
	word := m.word(f, n)
	switch {
	case rules.uses("json"):
		return fmt.Sprintf(`{"key":"value-%d"}`, n+1)
	case rules.uses("base64"):
		return base64.StdEncoding.EncodeToString([]byte(word))
	case rules.uses("texttobool"):
		return []string{"TRUE", "FALSE"}[n%2]
	case f.Def != nil && f.Def.Type == "Time" || rules.uses("rfc3339"):
		return fmt.Sprintf("20%d-01-02T15:04:05Z", 40+n)
	case rules.uses("duration") || ends("_duration", "_ttl"):
		return fmt.Sprintf("%ds", 600*(n+1))
	case rules.uses("relativepath"):
		return "projects/my-project/global/" + strings.TrimSuffix(api.Camel(f.Name), "s") + "s/" + word
	case f.Link != "":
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
	// A write-only value has the label too, so that a search for it finds no other object's.
	if Addresses(m.Resource, f) || f.Parent == nil && f.Name == "name" || f.WriteOnly {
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
