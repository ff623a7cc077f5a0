package tfplan2cai

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// gaps is what a resource's asset does not show, or shows without the plan's word for it.
type gaps struct {
	// These have the paths of attributes: sensitive ones, those that are not known until apply, and
	// those that the table lacks or has in another shape.
	withheld, unknown, unmapped []string
	// dependent has the paths in the data of what a hook would make from such attributes.
	dependent []string
	// assumed has a message for each guess.
	assumed []string
	// standIns says what each of the resource's own placeholders stands for.
	standIns map[string]standIn
}

type standIn struct {
	attribute string
	// unset is true for a location that neither the resource nor its provider has.
	unset bool
}

// standIn returns the placeholder for an attribute of the name.
func (r *resource) standIn(attribute string) string {
	text := cai.Placeholder(r.Address, attribute)
	if r.standIns == nil {
		r.standIns = map[string]standIn{}
	}
	r.standIns[text] = standIn{attribute, gcp.IsLocation(attribute) && !mapping.IsUnknown(r.scope.Attrs[attribute])}
	return text
}

func (g *gaps) assume(message string) { g.assumed = append(g.assumed, message) }

// assumeReference notes that an argument is taken to be the bare reference that it holds.
func (r *resource) assumeReference(argument string) {
	r.assume(fmt.Sprintf("the asset's name takes %s to be just %s", argument, r.config.arguments.reference(argument)))
}

// borrowStandIns notes the placeholders that come with a parent's name.
func (r *resource) borrowStandIns(parent *resource) {
	if cai.HasPlaceholder(parent.path) {
		r.assume("its name has the placeholders of " + parent.Address)
	}
}

// nameUnknown notes an attribute that has no value, unless it is named already, whole or in part.
func (g *gaps) nameUnknown(path string) {
	overlaps := func(named string) bool { return named == path || isPrefix(path, named) || isPrefix(named, path) }
	for _, list := range [][]string{g.withheld, g.unknown, g.unmapped} {
		if slices.ContainsFunc(list, overlaps) {
			return
		}
	}
	g.unknown = append(g.unknown, path)
}

// missing lists the attributes that have a value which the asset does not show.
func (g *gaps) missing() []string { return distinct(slices.Concat(g.withheld, g.unknown)) }

// report warns of the resource's gaps, once its name and data are made.
func (r *resource) report(data mapping.Object) {
	reasons := r.explainStandIns(data)
	list := func(what string, paths []string) {
		if len(paths) > 0 {
			r.warnf("%s: %s", what, strings.Join(distinct(paths), ", "))
		}
	}
	list("left out, as the definition lacks the attribute or gives it another type", r.unmapped)
	list("withheld as sensitive", r.withheld)
	if p := r.config.provider; p.secrecy[defaultLabels] == doubtful && slices.Contains(r.withheld, defaultLabels) {
		reasons = append(reasons, "default_labels is the provider's setting, "+p.whyMissing(defaultLabels))
	}
	if r.hasHiddenKey {
		reasons = append(reasons, "a placeholder stands for a key in its address, which is sensitive")
	}
	list("not known from the plan", r.unknown)
	list("left out of the data, as it depends on those", r.dependent)
	for _, message := range distinct(append(reasons, r.assumed...)) {
		r.warnf("%s", message)
	}
	r.standIns, r.dependent, r.assumed = nil, nil, nil
}

// explainStandIns accounts for each placeholder that is in the asset. It returns the reasons that
// are more than an attribute's name.
func (r *resource) explainStandIns(data mapping.Object) (reasons []string) {
	used := map[string]bool{}
	mapping.Leaves([]any{r.path, r.holder, data}, func(leaf any) {
		text, _ := leaf.(string)
		for _, placeholder := range cai.PlaceholdersIn(text) {
			used[placeholder] = true
		}
	})
	for _, placeholder := range slices.Sorted(maps.Keys(used)) {
		own := r.standIns[placeholder]
		reason := r.config.provider.standIns[placeholder]
		switch {
		case reason != "":
			reasons = append(reasons, reason)
		case own.attribute == "":
		case own.unset:
			reasons = append(reasons, fmt.Sprintf("a placeholder stands for the %s, which nothing sets; pass --%[1]s", own.attribute))
		default:
			r.nameUnknown(own.attribute)
		}
	}
	return reasons
}

// distinct sorts a list in place, and drops what it repeats.
func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}
