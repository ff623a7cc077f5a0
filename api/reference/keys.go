package reference

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
)

// preface takes the limits. It writes a backtick as ´, which a raw string can hold.
const preface = `# Key reference

<!-- Made from the struct tags in api/ by: go test ./api/reference -update -->

Every key that a definition may hold. A key marked ＋ is tfloom's own; the rest are Magic Modules'.
An unknown key is an error, with three exceptions for Magic Modules' files. In a product, ´async´ or ´iam_policy´,
one that resembles no key is a warning. An unlisted key with the word ´tgc´ or ´cai´ tunes its converter, and
has no effect. A key that may serve its test harness is a warning: any in a sample, and elsewhere one with the word
´test´, ´vcr´, ´sweeper´ or ´oics´. It is still an error if it is a sample's or resource's key in the wrong place,
or within two letters of a key that has an effect.

´tfloom schema´ prints these tables as a JSON Schema. An editor with the YAML language server finds it
through a first line such as ´# yaml-language-server: $schema=../../docs/tfloom.schema.json´.
Add ´!remove´ and ´!remove mapping´ to its custom tags.

## Files

| File | Holds |
|---|---|
| ´products/P/product.yaml´ | A [Product](#product) |
| ´products/P/NAME.yaml´ | A [Resource](#resource) |
| ´products/P/groups/NAME.yaml´ | A [Field](#field) that resources include |
| ´products/P/fake/quirks.yaml´, ´values.yaml´ | [Quirks](verify.md#quirks) and [values](verify.md#values) for ´verify´ |
| ´products/downstreams.yaml´ | The [Downstreams](#downstreams) |
| ´breaking-changes.yaml´ | [Acknowledgements](ci.md#acknowledging-a-breaking-change) |

´tfloom validate´ checks all of these, and the samples' HCL. It warns of a file that looks meant for tfloom and is
not read: one in the wrong folder or with the wrong extension, or a group, sample or template that nothing uses.
To set a file aside, end its name in ´.bak´ or ´.disabled´, or start its name or its folder's with a dot.

## How YAML is read

Every file is UTF-8, ends in ´.yaml´ or ´.yml´, holds one document, and repeats no key. Quoted text is as YAML
reads it, so ´'C:\temp'´ keeps its backslash and ´"\n"´ is a line break. Without quotes:

| Where | Read as written | An error |
|---|---|---|
| Text | ´0644´, ´1.10´, ´2024-01-02´, ´no´ | Text that YAML would drop: ´#fff´, ´!important´, ´&amp´, ´NULL´. In a description this is a warning, as is ´colour #fff´ anywhere. |
| A default that is text | The same, but ´\n´, ´\r´ or ´\t´ alone is an escape, as in Magic Modules | ´C:\temp´, which could hold an escape |
| A number | ´250´, ´1.10´, ´1e3´ | ´0644´, ´0x1F´, ´1_000´, or more digits than 64 bits hold |
| A Boolean | ´true´, ´yes´, ´on´ and their opposites, quoted too | ´1´, ´0´ |
| JSON: ´body´, ´select´, a quirk's values | ´true´, ´false´, ´null´, ´250´, ´1.5´; words and dates are text | A number that would be sent in another spelling (´1.10´, ´1e3´, ´0644´); ´yes´, ´no´, ´on´, ´off´ |

A file may have %d MiB and %d levels of nesting. Aliases, field groups and overrides may add %d MiB to one file,
and %d MiB to a whole root.
`

// Keys returns the key reference in Markdown.
func Keys() []byte {
	out := fmt.Appendf(nil, strings.ReplaceAll(preface, "´", "`"),
		api.MaxFileSize>>20, api.MaxDepth, api.MaxAdded>>20, api.MaxAddedToRoot>>20)
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)
	for _, t := range blocks() {
		out = fmt.Appendf(out, "\n## %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", t.Name())
		for _, key := range api.KeysOf(t) {
			name := "`" + key.Name + "`"
			if key.Own {
				name += " ＋"
			}
			value := valueText(key.Type, key)
			if key.Required {
				value += ", required"
			}
			out = fmt.Appendf(out, "| %s | %s | %s |\n", name, value, cell.Replace(doc(key)))
		}
	}
	return out
}

func valueText(t reflect.Type, key *api.Key) string {
	switch {
	case t == ignoredType || t == valueType:
		return "any"
	case t.Kind() == reflect.Pointer:
		return fmt.Sprintf("[%s](#%s)", t.Elem().Name(), strings.ToLower(t.Elem().Name()))
	case t.Kind() == reflect.Slice && key.One:
		return "one or a list of " + valueText(t.Elem(), key)
	case t.Kind() == reflect.Slice:
		return "list of " + valueText(t.Elem(), key)
	case t.Kind() == reflect.Map:
		return "map of " + valueText(t.Elem(), key)
	case key.Hook != "":
		return key.Hook + " [hook](hooks.md)"
	case key.Enum != nil:
		return "`" + strings.Join(slices.DeleteFunc(slices.Clone(key.Enum), func(s string) bool { return s == "" }), "`, `") + "`"
	}
	return map[reflect.Kind]string{reflect.String: "text", reflect.Bool: "Boolean", reflect.Int: "integer"}[t.Kind()]
}
