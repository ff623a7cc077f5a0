package sdk

import (
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const defaultTimeout = 20 * time.Minute

// resource is a generated resource or data source: a schema, and the table that acts for it.
type resource struct {
	table     *lifecycle.Resource
	schema    *schema.Resource
	stateType func() cty.Type
	identity  *Identity
	listing   *lifecycle.Listing
	upgrades  []Upgrade
}

func newResource(d Definition) *resource {
	s := d.Schema()
	if s.SchemaFunc != nil {
		s.SchemaFunc = sync.OnceValue(s.SchemaFunc) // the SDK asks for it several times in each call
	}
	s.UseJSONNumber = true
	return &resource{
		table: d.Table, schema: s, identity: d.Identity, listing: d.List, upgrades: d.Upgrades,
		stateType: sync.OnceValue(func() cty.Type { return s.CoreConfigSchema().ImpliedType() }),
	}
}

func (r *resource) typeName() string { return r.table.Mapping.Type }

func (r *resource) fields() mapping.Fields { return r.table.Mapping.Fields }

func (r *resource) updatable() bool { return r.fields().Updatable() }

func (r *resource) importable() bool { return r.table.ImportFormats != nil }

// timeout returns the named limit from the timeouts block, or else from the schema. The SDK would
// use the defaults that it saved in state, so that a raised default would miss existing objects.
func (r *resource) timeout(attrs mapping.Object, name string) (time.Duration, error) {
	if text := mapping.Text(mapping.Dig(attrs, schema.TimeoutsConfigKey+"."+name)); text != "" {
		limit, err := time.ParseDuration(text)
		if err != nil || limit <= 0 {
			return 0, fmt.Errorf("timeouts.%s must be a duration such as 30m or 2h, but is %q", name, text)
		}
		return limit, nil
	}
	if t := r.schema.Timeouts; t != nil {
		defaults := map[string]*time.Duration{
			schema.TimeoutCreate: t.Create, schema.TimeoutUpdate: t.Update, schema.TimeoutDelete: t.Delete,
		}
		if limit := defaults[name]; limit != nil && *limit > 0 {
			return *limit, nil
		}
	}
	return defaultTimeout, nil
}
