package model

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model/mmv1"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// IAM is the access policy of a resource. It gives three resources, and a data source that has the
// name of the first.
type IAM struct {
	// Table has the parent's path, attribute and formats. Its hooks are among the resource's.
	Table *iam.Parent
	Pos   api.Pos
	// MinVersion is set if the most stable version lacks the resources.
	MinVersion string
}

// IAMResource is the policy, binding or member resource of a parent.
type IAMResource struct {
	// Kind is policy, binding or member.
	Kind, Type, Description string
	Fields                  []*Field
	// ImportFormats are the ids that import accepts. A condition's title may follow, after a space.
	ImportFormats []string
}

// Resources describes the policy, binding and member resources, in that order.
func (m *IAM) Resources() []IAMResource {
	var out []IAMResource
	for _, r := range m.Table.Resources() {
		described := IAMResource{Kind: r.Name, Type: r.Table.Mapping.Type, Description: r.Description, Fields: m.fields(r.Table.Mapping.Fields, nil)}
		for _, format := range m.Table.Formats {
			described.ImportFormats = append(described.ImportFormats, r.ImportFormat(format))
		}
		out = append(out, described)
	}
	return out
}

func (m *IAM) fields(table mapping.Fields, parent *Field) (fields []*Field) {
	for _, row := range table {
		f := &Field{Field: row, Pos: m.Pos, Parent: parent, Description: m.Table.Describe(row.Name)}
		if row.Kind == mapping.Block {
			f.MaxItems, f.Children = 1, m.fields(row.Fields, f)
		}
		fields = append(fields, f)
	}
	return fields
}

var versionPlaces = map[string]string{
	"QUERY_PARAM":        "?optionsRequestedPolicyVersion",
	"QUERY_PARAM_NESTED": "?options.requestedPolicyVersion",
	"REQUEST_BODY":       "options.requestedPolicyVersion",
}

// iam resolves iam_policy. It gives nil if this version has no IAM resources.
func (b *builder) iam() *IAM {
	r, def := b.resource, b.def.IAMPolicy
	if def == nil || def.Exclude || !b.has(def.MinVersion) {
		return nil
	}
	const conditionsVersion = 3
	separator := cmp.Or(def.MethodNameSeparator, "/")
	table := &iam.Parent{
		Product: b.product.Table, Type: r.Type, Deprecated: b.def.DeprecationMessage,
		Attribute: api.Snake(cmp.Or(def.ParentResourceAttribute, b.def.Name)), ShortName: def.ParentIsResourceID,
		Fetch:   lifecycle.Endpoint{Method: cmp.Or(def.FetchVerb, http.MethodGet), Path: separator + cmp.Or(def.FetchMethod, "getIamPolicy")},
		Set:     lifecycle.Endpoint{Method: cmp.Or(def.SetVerb, http.MethodPost), Path: separator + cmp.Or(def.SetMethod, "setIamPolicy")},
		Version: cmp.Or(def.PolicyVersion, conditionsVersion), VersionIn: versionPlaces[def.ConditionsRequestType],
		RetryRules: r.Table.RetryRules,
	}
	if def.WrappedPolicyObj || !def.Has("wrapped_policy_obj") {
		table.Wrapper = "policy"
	}
	if def.UpdateMask {
		table.Mask = "bindings,etag,version"
	}
	b.iamPaths(table)
	for _, name := range table.Attributes() {
		// A short name cannot say which location its object is in.
		if mmv1.IsLocation(name) || mmv1.IsAnyLocation(name) && !table.ShortName {
			table.Defaulted = append(table.Defaulted, name)
		}
	}

	b.bind(&table.Equal, "custom_diff_suppress", def.CustomDiffSuppress, &def.Source)
	b.errorHooks(&table.Retry, &table.Abort)
	out := &IAM{Table: table, Pos: b.def.At("iam_policy"), MinVersion: r.MinVersion}
	if api.Rank(def.MinVersion) > api.Rank(b.minVersion) {
		out.MinVersion = def.MinVersion
	}
	return out
}

func (b *builder) iamPaths(table *iam.Parent) {
	def := b.def.IAMPolicy
	rename := func(template string) string {
		return mapping.Rewrite(template, func(p mapping.Piece) string {
			p.Name = api.Snake(p.Name)
			if p.Name == "name" {
				p.Name = table.Attribute
			}
			return p.String()
		})
	}
	path := rename(cmp.Or(def.BaseURL, b.resource.SelfLink))
	// In a policy's path, a value's slashes stay slashes.
	table.Path = mapping.PlainPlaceholders(path)
	written := def.ImportFormat
	if len(written) == 0 {
		written = b.def.ImportFormat
	}
	// State holds the path and a configuration often the bare name, so both must be forms too.
	for _, format := range append(ImportFormats(written, b.def.BaseURL, b.def.Identity), path, "{{name}}") {
		format = rename(format)
		if !slices.Contains(table.Formats, format) {
			table.Formats = append(table.Formats, format)
		}
	}
	names := table.Attributes()
	if !slices.Contains(names, table.Attribute) {
		b.diags.Errorf(def.At("parent_resource_attribute"), "the parent's attribute is %s, which its path %s does not hold%s", table.Attribute, table.Path, api.Suggest(table.Attribute, names))
	}
	for _, name := range names {
		if slices.Contains([]string{"id", "role", "member", "members", "condition", "etag", "policy_data"}, name) {
			b.diags.Errorf(def.At("parent_resource_attribute"), "the parent's path holds %s, which IAM resources have as an attribute of their own", name)
		}
	}
}
