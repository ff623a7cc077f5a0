package iam

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Resource is one of a parent's three resources.
type Resource struct {
	*Kind
	Parent *Parent
	Table  *lifecycle.Resource
}

// Resources returns the policy, binding and member resources.
func (p *Parent) Resources() []*Resource {
	return []*Resource{p.resource(PolicyKind), p.resource(BindingKind), p.resource(MemberKind)}
}

// DataSource returns the table of the data source that reads the policy.
func (p *Parent) DataSource() *lifecycle.Resource {
	table := p.resource(PolicyKind).Table
	table.Hooks.ReadError = func(err error) error { return errors.New(err.Error()) } // a 404 is an error like any other
	return table
}

func (p *Parent) resource(kind *Kind) *Resource {
	r := &Resource{Kind: kind, Parent: p}
	var fields mapping.Fields
	for _, name := range p.Attributes() {
		f := &mapping.Field{Name: name, Kind: mapping.String, ForceNew: true, Required: !p.Optional(name), Computed: p.Optional(name)}
		if name == p.Attribute {
			f.Equal = p.same
		}
		fields = append(fields, f)
	}
	fields = append(append(fields, kind.Fields...), &mapping.Field{Name: "etag", API: "etag", Kind: mapping.String, Output: true, ChangesWith: kind.updated})
	// The hooks make the requests and the id, as an attribute may hold a path or a name.
	r.Table = &lifecycle.Resource{
		Product: p.Product, Read: lifecycle.Endpoint{Method: p.Fetch.Method}, Delete: lifecycle.Endpoint{Method: p.Set.Method},
		ImportFormats: []string{"{{id}}"}, RetryRules: p.RetryRules,
		Hooks: lifecycle.Hooks{
			CustomCreate: r.write, CustomUpdate: r.write, CustomDelete: r.delete, CustomImport: r.importID,
			PreRead: r.address, PostRead: r.name, Retry: p.Retry, Abort: p.Abort,
		},
		Mapping: &mapping.Resource{Type: p.Type + "_iam_" + kind.Name, ID: "{{id}}", Decoder: r.decode, Fields: fields},
	}
	return r
}

func (r *Resource) write(ctx context.Context, run *lifecycle.Run) error {
	want, err := grantOf(run.Attrs)
	if err == nil {
		err = r.Parent.modify(ctx, run, func(policy *Policy) { r.add(policy, want) })
	}
	if errors.Is(err, errUnconfirmed) && run.Prior == nil {
		// In state it would be tainted, and replacing it would revoke grants that may not be ours.
		return fmt.Errorf("%w; apply again, or import it as %s", err, r.importIDOf(run))
	} else if err != nil {
		return err
	}
	return r.name(ctx, run)
}

// importIDOf gives the id that imports the grant which a run's attributes describe.
func (r *Resource) importIDOf(run *lifecycle.Run) string {
	path, _ := r.Parent.PathOf(run.Provider.Settings, run.Attrs) // a request has been made from it
	words := []string{path}
	for _, name := range r.ImportParts {
		words = append(words, mapping.Text(run.Attrs[name]))
	}
	return strings.TrimSpace(strings.Join(append(words, conditionOf(run.Attrs["condition"]).Title), " "))
}

func (r *Resource) delete(ctx context.Context, run *lifecycle.Run) error {
	had, err := grantOf(run.Attrs)
	if err == nil {
		err = r.Parent.modify(ctx, run, func(policy *Policy) { r.remove(policy, had) })
	}
	if rest.IsNotFound(err) {
		return nil // the policy went with its object
	}
	return err
}

// address points a read at the policy.
func (r *Resource) address(_ context.Context, run *lifecycle.Run) error {
	req, err := r.Parent.fetchRequest(run)
	if err == nil {
		*run.Request = *req
	}
	return err
}

// decode takes the resource's own part out of a policy.
func (r *Resource) decode(s *mapping.Scope, object mapping.Object) (mapping.Object, error) {
	policy, err := policyOf(object)
	if err != nil {
		return nil, err
	}
	had, err := grantOf(s.Attrs)
	if err != nil {
		return nil, err
	}
	part := r.read(policy, had)
	if part != nil {
		part["etag"], part["role"] = object["etag"], had.role
		if block := mapping.First(s.Attrs["condition"]); block != nil {
			part["condition"] = block
		}
	}
	return part, nil
}

// name sets the id, and the attributes that were left to the parent's name or to the provider.
func (r *Resource) name(_ context.Context, run *lifecycle.Run) error {
	p, attrs := r.Parent, run.Attrs
	parts, err := p.Locate(run.Provider.Settings, attrs)
	if err != nil {
		return err
	}
	for _, name := range p.Attributes() {
		if mapping.IsEmpty(attrs[name]) || name == p.Attribute {
			attrs[name] = parts[name]
		}
	}
	id := []string{run.Resource.Mapping.Scope(nil, parts).Render(p.Path)}
	if !p.ShortName {
		attrs[p.Attribute] = id[0]
	}
	for _, name := range r.ImportParts {
		id = append(id, mapping.Text(attrs[name]))
	}
	if r.Kind == MemberKind {
		id[len(id)-1] = NormalMember(id[len(id)-1])
	}
	attrs[conditionTitle] = nil
	if condition := conditionOf(attrs["condition"]); condition != (Condition{}) {
		id, attrs[conditionTitle] = append(id, condition.key()), condition.Title
	}
	attrs["id"] = strings.Join(id, "/")
	return nil
}

// conditionTitle is the part of an import id or of an identity that tells conditions apart.
const conditionTitle = "condition_title"

// ImportFormat gives the form of an import id, for one of the parent's formats.
func (r *Resource) ImportFormat(parent string) string {
	for _, name := range r.ImportParts {
		parent += " {{" + name + "}}"
	}
	return parent
}

// Identity lists the attributes of the resource's identity. Only a member has one.
func (r *Resource) Identity() (required, optional []string) {
	if r.Kind != MemberKind {
		return nil, nil
	}
	required, optional = r.Parent.Arguments()
	return append(required, r.ImportParts...), append(optional, conditionTitle)
}

// importID reads "PARENT ROLE MEMBER TITLE", or the part of it that the resource has. With no id,
// an identity has set those attributes.
func (r *Resource) importID(ctx context.Context, run *lifecycle.Run) error {
	if words, names := strings.Fields(run.ID()), slices.Concat([]string{r.Parent.Attribute}, r.ImportParts); len(words) > 0 {
		if len(words) < len(names) || len(words) > 1 && r.Kind == PolicyKind {
			return fmt.Errorf("the id %q must have the form %q", run.ID(), r.ImportFormat(r.Parent.Formats[0]))
		}
		for i, name := range names {
			run.Attrs[name] = words[i]
		}
		run.Attrs[conditionTitle] = strings.Join(words[len(names):], " ")
	}
	if title := mapping.Text(run.Attrs[conditionTitle]); title != "" {
		if err := r.findCondition(ctx, run, title); err != nil {
			return err
		}
	}
	return r.name(ctx, run)
}

func (r *Resource) findCondition(ctx context.Context, run *lifecycle.Run, title string) error {
	policy, _, err := r.Parent.fetch(ctx, run)
	if err != nil {
		return err
	}
	want, _ := grantOf(run.Attrs) // only policy_data can be wrong, and an import has none
	var found []Condition
	for _, b := range policy.Bindings {
		want.condition = b.Condition
		fits := b.Role == want.role && b.Condition.Title == title
		if fits && r.read(policy, want) != nil && !slices.Contains(found, b.Condition) {
			found = append(found, b.Condition)
		}
	}
	if len(found) != 1 {
		return fmt.Errorf("%d grants of %s match, with a condition titled %q; import needs exactly one", len(found), want.role, title)
	}
	run.Attrs["condition"] = []any{mapping.Object{"title": title, "expression": found[0].Expression, "description": found[0].Description}}
	return nil
}
