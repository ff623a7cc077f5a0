package lifecycle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// pathPart returns an address template without its query.
func pathPart(template string) string {
	path, _, _ := strings.Cut(template, "?")
	return path
}

// lastPlaceholder returns the name that a template ends in, or "" if it ends in fixed text.
func lastPlaceholder(template string) string {
	pieces := mapping.Pieces(template)
	if len(pieces) == 0 {
		return ""
	}
	return pieces[len(pieces)-1].Name
}

// fieldsNamed returns the top-level fields that have one of the names.
func (res *Resource) fieldsNamed(names []string) mapping.Fields {
	var fields mapping.Fields
	for _, name := range names {
		if f := res.Mapping.Fields.Named(name); f != nil && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	return fields
}

// readAddressFields returns the fields that a read finds the object by.
func (res *Resource) readAddressFields() mapping.Fields {
	names := append(mapping.Placeholders(res.Read.Path), res.ReadBy...)
	if res.Nested != nil {
		names = append(names, res.Nested.Identity...)
	}
	return res.fieldsNamed(names)
}

// ReadInputs names the attributes that a read needs besides those in its address: in its body, in its
// headers, and to find an item in a list.
func (res *Resource) ReadInputs() []string {
	names := slices.Clone(res.ReadBy)
	for _, h := range res.allHeaders() {
		names = append(names, mapping.Placeholders(h.Template)...)
	}
	if res.Nested != nil {
		names = append(names, res.Nested.Identity...)
	}
	return names
}

// addressFields returns the fields that the id, or the address of any request for the object, is made from.
func (res *Resource) addressFields() mapping.Fields {
	return append(res.readAddressFields(), res.fieldsNamed(mapping.Placeholders(res.Mapping.ID+res.writePaths()))...)
}

// writePaths joins the path templates of the updates and the delete.
func (res *Resource) writePaths() string {
	paths := pathPart(res.Delete.Path)
	for _, call := range res.Calls {
		paths += pathPart(call.Path)
	}
	return paths
}

// OwnName returns the field that tells the object from others in its collection. It is nil for a
// singleton, whose address ends in fixed text, and for an item in a parent's list.
func (res *Resource) OwnName() *mapping.Field {
	if res.Nested != nil {
		return nil
	}
	for _, f := range res.fieldsNamed(res.ReadBy) {
		if f.API != "" {
			return f
		}
	}
	path, query, _ := strings.Cut(res.Read.Path, "?")
	if name := lastPlaceholder(path); name != "" {
		return res.Mapping.Fields.Named(name)
	}
	for _, f := range res.fieldsNamed(mapping.Placeholders(query)) {
		if f.API != "" {
			return f
		}
	}
	return nil
}

// usesAPIsID reports whether the object is addressed by a field called id, which is then Terraform's id too.
func (res *Resource) usesAPIsID() bool {
	return res.Mapping.Fields.Named("id") != nil && slices.Contains(mapping.Placeholders(res.Mapping.ID+res.Read.Path), "id")
}

func (r *Run) setID() {
	if !r.Resource.usesAPIsID() {
		r.Attrs["id"] = r.address()
	}
}

// address gives the object's id. Terraform prints ids, so a sensitive part is left out, unless
// requests are addressed by the id.
func (r *Run) address() string {
	hidden := mapping.Object{}
	for _, f := range r.Resource.fieldsNamed(mapping.Placeholders(r.Resource.Mapping.ID)) {
		if f.Sensitive && !slices.Contains(mapping.Placeholders(r.Resource.writePaths()), "id") {
			hidden[f.Name] = "(sensitive)"
		}
	}
	return r.Scope().With(hidden).Render(r.Resource.Mapping.ID)
}

// key tells the object from all others that the provider manages. It may hold a secret.
func (r *Run) key() string {
	return r.Resource.Product.Name + " " + r.Scope().Render(r.Resource.Mapping.ID)
}

// unknownAddressFields lists the parts of the id and the address that the server has yet to choose.
func (r *Run) unknownAddressFields() mapping.Fields {
	return slices.DeleteFunc(r.Resource.addressFields(), func(f *mapping.Field) bool {
		serverChooses := f.API != "" && (f.Computed || f.Output)
		return !serverChooses || !f.Unset(r.Attrs[f.Name])
	})
}

// addressable reports whether enough is known of the object to send a request for it.
func (r *Run) addressable() bool {
	res, unnamed := r.Resource, r.unknownAddressFields()
	path := res.Read.Path
	if res.ExcludeRead {
		path = res.Delete.Path
	}
	for _, f := range unnamed {
		inPath := slices.Contains(mapping.Placeholders(pathPart(path)), f.Name)
		if (inPath || !res.ExcludeRead && f == res.OwnName()) && r.Scope().Placeholder(f.Name) == "" {
			return false
		}
	}
	if res.Nested == nil {
		return true
	}
	return slices.ContainsFunc(res.fieldsNamed(res.Nested.Identity), func(f *mapping.Field) bool { return !slices.Contains(unnamed, f) })
}

// keepAddress undoes what a response did to the fields that say which object this is. A response may
// respell one, but if it blanked one or made it a path, no later request would reach the object.
func (r *Run) keepAddress(read mapping.Object) {
	res, before, after := r.Resource, r.Scope(), r.Resource.Mapping.Scope(r.Provider.Settings, read)
	readAddressFields := res.readAddressFields()
	for _, f := range res.addressFields() {
		had := r.Attrs[f.Name]
		if mapping.IsEmpty(had) {
			continue
		}
		slashes := func(s *mapping.Scope) int { return strings.Count(s.Placeholder(f.Name), "/") }
		reshaped := res.Nested == nil && slices.Contains(readAddressFields, f) && slashes(before) != slashes(after)
		if mapping.IsEmpty(read[f.Name]) || reshaped {
			read[f.Name] = had
		}
	}
	if !res.usesAPIsID() {
		read["id"] = r.Attrs["id"] // the API may have a field of that name
	}
}

var onlyVersion = regexp.MustCompile(`^(v\d\w*/)?$`)

// checkAddress refuses values with which an object could be made and then not be read. Only values
// that differ from prior are checked, so that what exists can always be destroyed.
func (res *Resource) checkAddress(planned *mapping.Scope, prior mapping.Object) error {
	before := ""
	for _, piece := range mapping.Pieces(pathPart(res.Read.Path)) {
		// A placeholder that starts the address stands for a whole path.
		wholePath := onlyVersion.MatchString(before)
		before += piece.Text + piece.Name
		f := res.Mapping.Fields.Named(piece.Name)
		if f == nil || f.Output || wholePath || mapping.Text(planned.Attrs[f.Name]) == mapping.Text(prior[f.Name]) {
			continue
		}
		value := planned.Placeholder(f.Name)
		if value == "." || value == ".." {
			return fmt.Errorf("%s is part of the object's address and cannot be %q", f.Name, value)
		}
		if piece.Escaped || !strings.Contains(value, "/") {
			continue
		}
		if !res.takesPath(f.Name) || slices.Contains(strings.Split(value, "/"), "") {
			return fmt.Errorf("%s is %q, but a slash in it would change the object's address. If the API takes "+
				"such a name, write {{%%%s}} in the definition's addresses, which escapes the slash", f.Name, value, f.Name)
		}
	}
	return nil
}

// takesPath reports whether a value may be several segments of the address. That is so if the create
// goes to the same segments, or if an import format says that the value has slashes.
func (res *Resource) takesPath(name string) bool {
	has := func(template string, placeholder mapping.Piece) bool {
		return slices.Contains(mapping.Pieces(template), placeholder)
	}
	allowsSlashes := func(format string) bool { return has(format, mapping.Piece{Name: name, Escaped: true}) }
	return has(pathPart(res.Create.Path), mapping.Piece{Name: name}) || slices.ContainsFunc(res.ImportFormats, allowsSlashes)
}
