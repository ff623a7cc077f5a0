package docs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// sentences say what the model knows about a field, beyond its description.
type sentences []string

func (s *sentences) add(parts ...string) { *s = append(*s, strings.Join(parts, "")+".") }

func (s *sentences) paths(start string, paths []string, conjunction string) {
	if len(paths) > 0 {
		s.add(start, markdown.Codes(model.Dotted(paths...), conjunction))
	}
}

func facts(f *model.Field) []string {
	var s sentences
	if len(f.Enum) > 0 && (f.Def == nil || !f.Def.ExcludeDocsValues) {
		s.add("Possible values: ", markdown.Codes(f.Enum, "or"))
	}
	if !f.Settable() {
		return s
	}
	s.limits(f)
	s.defaults(f)
	s.server(f)
	s.paths("Conflicts with ", f.Conflicts, "and")
	s.paths("Set exactly one of ", f.ExactlyOneOf, "or")
	s.paths("Set at least one of ", f.AtLeastOneOf, "or")
	s.paths("Requires ", f.RequiredWith, "and")
	s.changes(f)
	return s
}

func (s *sentences) limits(f *model.Field) {
	for _, check := range f.Checks {
		s.check("The value", check)
	}
	for _, check := range f.ItemChecks {
		s.check("Each item", check)
	}
	switch {
	case f.Kind == mapping.Block:
	case f.MinItems > 0 && f.MaxItems > 0:
		s.add(fmt.Sprintf("Items: %d to %d", f.MinItems, f.MaxItems))
	case f.MinItems > 0:
		s.add(fmt.Sprintf("Items: at least %d", f.MinItems))
	case f.MaxItems > 0:
		s.add(fmt.Sprintf("Items: at most %d", f.MaxItems))
	}
	if len(f.KeyedBy) > 0 {
		s.add("Items are matched by ", markdown.Codes(f.KeyedBy, "and"), ", in any order")
	} else if f.Unordered {
		s.add("Order does not matter")
	}
	if f.OmitIfZero != "" {
		s.add("An item whose ", markdown.Code(f.OmitIfZero), " is 0 is the same as no item")
	}
	if f.Link != "" {
		s.add("A name, a path and a URL mean the same")
	}
	if f.EntryOf != nil {
		s.add("This is another way to write the key ", markdown.Code(f.EntryOf.Key), " of ", markdown.Code(f.EntryOf.Field))
	}
}

func (s *sentences) check(subject string, h *model.Hook) {
	if h.Key == "regex" {
		s.add(subject, " must match ", markdown.Code(h.Ref))
	} else if phrase := checkPhrases[h.Builtin]; phrase != "" {
		s.add(subject, fmt.Sprintf(phrase, h.Args...))
	}
}

// checkPhrases say what built-in checks ask for, given their arguments.
var checkPhrases = map[string]string{
	"IntBetween": " must be from %d to %d", "IntAtLeast": " must be at least %d", "LengthBetween": " must have from %d to %d characters",
}

func (s *sentences) defaults(f *model.Field) {
	var fallbacks []string
	if len(f.Settings) > 0 && !strings.Contains(f.Description, "Default: the provider's") {
		fallbacks = append(fallbacks, "the provider's "+markdown.Codes(f.Settings, "or"))
	}
	if f.Default != nil {
		fallbacks = append(fallbacks, Value(f, f.Default))
	}
	switch {
	case len(fallbacks) > 0:
		s.add("Default: ", strings.Join(fallbacks, ", or else "))
	case f.UniqueFrom != "":
		s.add("If unset, it is made from ", markdown.Code(f.UniqueFrom), " and a unique suffix")
	case f.Computed && len(f.Settings) == 0 && f.ClearOnRemoval:
		s.add("If never set, the server chooses the value. Removing it clears what was set")
	case f.Computed && len(f.Settings) == 0 && f.Def != nil:
		s.add("If unset, the server chooses the value, and removing it changes nothing")
	}
	if f.ServerDefault != nil {
		s.add("Leaving it out means the same as ", Value(f, f.ServerDefault))
	}
	if f.Nullable && f.ServerDefault == nil {
		s.add("Leaving it out differs from ", Value(f, mapping.Zero(f.Kind)))
	}
}

// additions lists what the server puts into a list or map by itself.
func additions(f *model.Field) []string {
	var s sentences
	for _, item := range f.ServerItems {
		s.add(markdown.Code(hcltext.Line(item.Value)), While(item.If))
	}
	for _, key := range f.AddedKeys() {
		if key.Reserved && len(f.JSONKeys) == 0 {
			s.add(ServerKey(key), While(key.If), " (reserved: declaring that is an error)")
		} else {
			s.add(ServerKey(key), While(key.If))
		}
	}
	return s
}

func (s *sentences) server(f *model.Field) {
	for _, condition := range f.ServerOwned {
		s.add("The server may change the value", While(condition), "; that is not drift")
	}
	if f.CreateOnly {
		s.add("It is used only at creation, and later changes on the server are not drift")
	}
	if f.Labels != nil {
		s.add("Only the keys in the configuration are managed; ", markdown.Code(f.Labels.Effective), " has them all")
	}
	if f.NoRead && f.API != "" && !f.WriteOnly && !f.NoWrite && len(f.ServerOwned) == 0 {
		s.add("It is not read back, so changes made elsewhere go unnoticed")
	}
}

func (s *sentences) changes(f *model.Field) {
	switch {
	case !f.Replaces():
	case f.Kind.Nested() && !f.Frozen:
		s.add("Adding or removing a block **forces replacement**")
	default:
		s.add("A change **forces replacement**")
	}
	if i := slices.IndexFunc(f.Update, func(r mapping.Route) bool { return len(r.OnlyWith) > 0 }); i >= 0 {
		s.paths("A change **forces replacement** unless it comes with a change to ", f.Update[i].OnlyWith, "or")
	}
	if !f.Replaces() && f.CannotClear() {
		s.add("Removing it **forces replacement**")
	}
	if f.AtLeast != "" {
		s.add("An update raises it to ", markdown.Code(f.AtLeast))
	}
	if f.AtMost != "" {
		s.add("An update lowers it to ", markdown.Code(f.AtMost))
	}
	if f.PreventsDelete {
		s.add("While it is true, destroy fails")
	}
}
