package against

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
)

// Intended is an entry of a product's fake/differences.yaml: differences that are meant, and why.
type Intended struct {
	api.Source
	Kind string `key:"kind,required" enum:"schema,error,plan,request,state"`
	// Fields are dotted paths. A block stands for the fields in it too.
	Fields []string `key:"fields"`
	// Checks are the first words of steps, such as removal.
	Checks []string `key:"checks"`
	// Message is text that the message must hold.
	Message string `key:"message"`
	Reason  string `key:"reason,required"`
}

// checks are the first words of the steps' names.
var checks = []string{"schema", "create", "change", "removal", "addition", "import", "destroy", "example", "IAM"}

// ReadIntended reads a product's entries, by the name of their resource.
func ReadIntended(project *api.Project, p *api.Product) (map[string][]*Intended, api.Diagnostics) {
	byResource, diags := api.ReadFakeFile[[]*Intended](project, p, api.DifferencesFile)
	if diags.HasErrors() {
		return nil, diags
	}
	for _, entries := range byResource {
		for _, e := range entries {
			if strings.TrimSpace(e.Reason) == "" {
				diags.Errorf(e.At("reason"), "the reason must not be blank")
			}
			if len(e.Fields) == 0 && strings.TrimSpace(e.Message) == "" {
				diags.Errorf(e.Pos, "an entry needs fields or a message, or it would excuse every difference of its kind")
			}
			for _, check := range e.Checks {
				if !slices.Contains(checks, check) {
					diags.Errorf(e.At("checks"), "there is no check %q; the checks are %s", check, strings.Join(checks, ", "))
				}
			}
		}
	}
	return byResource, diags.Sorted()
}

// CheckIntended reports each field that entries name and the resource lacks.
func CheckIntended(r *model.Resource, entries []*Intended) (diags api.Diagnostics) {
	if len(entries) == 0 {
		return nil
	}
	known := pathsOf(r)
	for _, e := range entries {
		for _, path := range e.Fields {
			if !slices.Contains(known, path) {
				diags.Errorf(e.At("fields"), "%s has no field %s%s", r.Name, path, api.Suggest(path, known))
			}
		}
	}
	return diags
}

func pathsOf(r *model.Resource) (paths []string) {
	for _, k := range kindsOf(r) {
		for f := range model.Walk(k.fields) {
			paths = append(paths, f.Path())
		}
	}
	return paths
}

// matches reports whether the entry excuses a difference by one of its fields, or by "" if it has none.
func (e *Intended) matches(path string, d *Difference) bool {
	check, _, _ := strings.Cut(d.Check, " ")
	inField := path == "" || d.Field != nil && strings.HasPrefix(d.Field.Path()+".", path+".")
	inCheck := len(e.Checks) == 0 || slices.Contains(e.Checks, check)
	return e.Kind == d.Kind && inField && inCheck && strings.Contains(d.Message(), e.Message)
}

// Unmatched is an entry, or one field of it, that excuses nothing.
type Unmatched struct {
	*Intended
	// Field is empty if the entry names none.
	Field string
}

// Excuse returns the differences that no entry matches, and the entries that match none. It passes over
// fields that the resource lacks, since another version of it may have them.
func Excuse(r *model.Resource, entries []*Intended, found []*Difference) (left []*Difference, unmatched []Unmatched) {
	left = slices.Clone(found)
	known := append(pathsOf(r), "")
	for _, e := range entries {
		paths := e.Fields
		if len(paths) == 0 {
			paths = []string{""}
		}
		for _, path := range paths {
			matches := func(d *Difference) bool { return e.matches(path, d) }
			if !slices.ContainsFunc(found, matches) && slices.Contains(known, path) {
				unmatched = append(unmatched, Unmatched{e, path})
			}
			left = slices.DeleteFunc(left, matches)
		}
	}
	return left, unmatched
}
