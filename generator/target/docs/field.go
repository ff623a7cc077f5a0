package docs

import (
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// lister writes lists of fields. A provider has tens of thousands, so no template is run for each.
type lister struct{ strings.Builder }

func (l *lister) write(parts ...string) {
	for _, part := range parts {
		l.WriteString(part)
	}
}

func (l *lister) text() string { return strings.TrimRight(l.String(), "\n") }

func (l *lister) prose(text string) {
	text = markdown.Prose(text, "")
	if text != "" {
		l.write(text, "\n\n")
	}
}

func isRequired(f *model.Field) bool { return f.Required }
func isOutput(f *model.Field) bool   { return f.Output }

func (l *lister) list(fields []*model.Field, keep func(*model.Field) bool) {
	for _, f := range fields {
		if keep(f) {
			l.field(f)
		}
	}
}

func (l *lister) field(f *model.Field) {
	l.write("* `", f.Name, "` - (", strings.Join(marks(f), ", "), ")\n")
	description := markdown.Prose(f.Description, "  ")
	// Text of several lines may start or end with a list or a code block, which a blank line keeps
	// apart. A line of dashes would make a heading of the name.
	apart := strings.Contains(description, "\n") || strings.HasPrefix(description, "  -") || strings.HasPrefix(description, "  =")
	if apart {
		l.write("\n")
	}
	if description != "" {
		l.write(description, "\n")
	}
	if sentences := facts(f); len(sentences) > 0 {
		if apart {
			l.write("\n")
		}
		l.write("  ", strings.Join(sentences, " "), "\n")
	}
	if added := additions(f); len(added) > 0 {
		l.write("\n  The server may add these by itself. That is not drift, and declaring them is optional:\n\n  * ", strings.Join(added, "\n  * "), "\n")
	}
	if f.Deprecated != "" {
		l.write("\n", markdown.Prose("**Deprecated:**\n"+f.Deprecated, "  "), "\n")
	}
	l.write("\n")
}

// blocks gives each block a section. Its heading and anchor hold the whole path, since names repeat.
func (l *lister) blocks(fields []*model.Field) {
	for f := range model.Walk(fields) {
		if !f.Kind.Nested() {
			continue
		}
		l.write(`<a id="`, anchor(f), `"></a>`, "\n\n### `", f.Path(), "`\n\n")
		if len(f.Children) == 0 {
			l.write("This block is empty.\n\n")
		}
		l.list(f.Children, isRequired)
		l.list(f.Children, (*model.Field).Optional)
		l.list(f.Children, isOutput)
	}
}

func anchor(f *model.Field) string { return "nested--" + strings.ReplaceAll(f.Path(), ".", "--") }

// marks are the words in brackets after a field's name.
func marks(f *model.Field) []string {
	words := make([]string, 0, 4)
	switch {
	case f.Output && f.Parent == nil:
	case !f.Settable():
		words = append(words, "Output")
	case f.Required:
		words = append(words, "Required")
	default:
		words = append(words, "Optional")
	}
	words = append(words, TypeOf(f))
	if f.Kind.Nested() {
		words[len(words)-1] = "[" + TypeOf(f) + "](#" + anchor(f) + ")"
	}
	if f.MinVersion != "" {
		words = append(words, "**"+api.Pascal(f.MinVersion)+"**")
	}
	if f.Sensitive {
		words = append(words, "Sensitive")
	}
	if f.WriteOnly {
		words = append(words, "Write-only")
	}
	if f.Deprecated != "" {
		words = append(words, "Deprecated")
	}
	return words
}

var kindNames = map[mapping.Kind]string{
	mapping.String: "String", mapping.Int: "Integer", mapping.Float: "Number", mapping.Bool: "Boolean", mapping.Map: "Map of String",
}

// TypeOf names a field's type as users see it, such as "Set of String".
func TypeOf(f *model.Field) string {
	collection := "List"
	if f.Set {
		collection = "Set"
	}
	switch {
	case f.Kind == mapping.Block:
		return "Block"
	case f.Kind.Nested():
		return "Block " + collection
	case f.Kind == mapping.List:
		return collection + " of " + kindNames[f.Elem]
	}
	return kindNames[f.Kind]
}
