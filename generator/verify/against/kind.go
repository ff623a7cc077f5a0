package against

import (
	"cmp"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
)

// kind is what the definitions say of a Terraform type. It is empty for one that they do not give.
type kind struct {
	plugin.Type
	resource *model.Resource
	fields   []*model.Field
}

// kindsOf lists the resources and data sources that a definition gives.
func kindsOf(r *model.Resource) (kinds []*kind) {
	if !r.IAMOnly {
		kinds = append(kinds, &kind{plugin.Type{Name: r.Type}, r, r.Fields})
	}
	if r.DataSource {
		kinds = append(kinds, &kind{plugin.Type{Name: r.Type, Data: true}, r, r.Fields})
	}
	if r.IAM != nil {
		policies := r.IAM.Resources()
		for _, policy := range policies {
			kinds = append(kinds, &kind{plugin.Type{Name: policy.Type}, r, policy.Fields})
		}
		kinds = append(kinds, &kind{plugin.Type{Name: policies[0].Type, Data: true}, r, policies[0].Fields})
	}
	return kinds
}

func (c *Comparison) kindOf(t plugin.Type) *kind {
	for r := range c.Model.Resources() {
		if !strings.HasPrefix(t.Name, r.Type) {
			continue
		}
		for _, k := range kindsOf(r) {
			if k.Type == t {
				return k
			}
		}
	}
	return &kind{Type: t}
}

// isPolicy reports whether the type is the resource for a whole IAM policy.
func (k *kind) isPolicy() bool {
	return k.resource != nil && k.Name == k.resource.Type+"_iam_policy"
}

// product is the folder of the type's product, or "".
func (k *kind) product() string {
	if k.resource == nil {
		return ""
	}
	return k.resource.Product.Def.Folder
}

// fieldAt returns the innermost field on a path of attributes, or nil.
func (k *kind) fieldAt(path []string) (found *model.Field) {
	fields := k.fields
	for _, name := range path {
		f := model.Named(fields, name)
		if f == nil {
			break
		}
		found, fields = f, f.Children
	}
	return found
}

// fieldInJSON returns the field that a path in a request's body stands for, or nil. The path may start
// with wrappers, or be one that a route gives.
func (k *kind) fieldInJSON(path []string) *model.Field {
	for ; len(path) > 0; path = path[1:] {
		text := strings.Join(path, ".")
		if f := model.AtJSON(k.fields, text); f != nil {
			return f
		}
		for f := range model.Walk(k.fields) {
			for _, route := range f.Update {
				if rest, inside := strings.CutPrefix(text+".", route.As+"."); inside {
					return cmp.Or(model.AtJSON(f.Children, strings.TrimSuffix(rest, ".")), f)
				}
			}
		}
	}
	return nil
}
