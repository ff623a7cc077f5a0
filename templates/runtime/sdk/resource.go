package sdk

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const defaultTimeout = 20 * time.Minute

// resource is a schema bound to its table.
type resource struct {
	table     *lifecycle.Resource
	schema    *schema.Resource
	stateType func() cty.Type
	identity  *Identity
	listing   *lifecycle.Listing
	upgrades  []Upgrade
}

func newResource(table *lifecycle.Resource, s *schema.Resource) *resource {
	if s.SchemaFunc != nil {
		s.SchemaFunc = sync.OnceValue(s.SchemaFunc) // the SDK asks for it several times in each call
	}
	s.UseJSONNumber = true
	return &resource{table: table, schema: s, stateType: sync.OnceValue(func() cty.Type { return s.CoreConfigSchema().ImpliedType() })}
}

// bind gives a generated schema its functions. They set their own deadlines, from the timeouts
// block and the schema's current defaults and not from those saved in state.
func bind(d Definition) *resource {
	r := newResource(d.Table, d.Schema())
	r.identity, r.listing, r.upgrades = d.Identity, d.List, d.Upgrades
	r.schema.CreateWithoutTimeout = r.create
	r.schema.ReadWithoutTimeout = r.read
	r.schema.DeleteWithoutTimeout = r.delete
	if d.Table.Mapping.Fields.Updatable() {
		r.schema.UpdateWithoutTimeout = r.update
	}
	if d.Table.ImportFormats != nil {
		r.schema.Importer = &schema.ResourceImporter{StateContext: r.importState}
	}
	return r
}

func (r *resource) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	run := r.newRun(ctx, meta, nil, plainObject(d.GetRawPlan()))
	run.Config = plainObject(d.GetRawConfig())
	withWriteOnly(r.table.Mapping.Fields, run.Attrs, run.Config)
	return r.finish(ctx, d, run, "Creating", r.timed(ctx, run, schema.TimeoutCreate, run.Create))
}

func (r *resource) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	run := r.runOnState(ctx, d, meta)
	err := r.timed(ctx, run, schema.TimeoutCreate, run.Resume)
	if err == nil && run.ID() != "" {
		err = r.timed(ctx, run, schema.TimeoutRead, run.Read)
	}
	return r.finish(ctx, d, run, "Reading", err)
}

func (r *resource) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	run := r.newRun(ctx, meta, plainObject(d.GetRawState()), plainObject(d.GetRawPlan()))
	run.Config = plainObject(d.GetRawConfig())
	withWriteOnly(r.table.Mapping.Fields, run.Attrs, run.Config)
	return r.finish(ctx, d, run, "Updating", r.timed(ctx, run, schema.TimeoutUpdate, run.Update))
}

func (r *resource) delete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	run := r.runOnState(ctx, d, meta)
	err := r.timed(ctx, run, schema.TimeoutDelete, run.Delete)
	if err == nil {
		run.Attrs = mapping.Object{}
	} else {
		run.Attrs = run.Prior
	}
	return r.finish(ctx, d, run, "Deleting", err)
}

func (r *resource) importState(ctx context.Context, d *schema.ResourceData, meta any) ([]*schema.ResourceData, error) {
	run := r.newRun(ctx, meta, nil, mapping.Object{})
	err := r.timed(ctx, run, schema.TimeoutRead, func(ctx context.Context) error {
		if identity := exchangeOf(ctx).identity; identity != nil {
			return importIdentity(ctx, run, identity)
		}
		return run.Import(ctx, d.Id())
	})
	if r.finish(ctx, d, run, "Importing", err); err != nil {
		return nil, errors.New(exchangeOf(ctx).redact(err.Error()))
	}
	return []*schema.ResourceData{d}, nil
}

func (r *resource) newRun(ctx context.Context, meta any, prior, attrs mapping.Object) *lifecycle.Run {
	return &lifecycle.Run{Provider: meta.(*lifecycle.Provider), Resource: r.table, Prior: prior, Attrs: attrs, Memo: &exchangeOf(ctx).memo}
}

// runOnState starts a run whose attributes are a copy of state.
func (r *resource) runOnState(ctx context.Context, d *schema.ResourceData, meta any) *lifecycle.Run {
	state := plainObject(d.GetRawState())
	return r.newRun(ctx, meta, state, mapping.AsObject(mapping.Known(state)))
}

// timed runs an action under its deadline.
func (r *resource) timed(ctx context.Context, run *lifecycle.Run, action string, do func(context.Context) error) error {
	x := exchangeOf(ctx)
	x.secrets = append(x.secrets, run.Secrets()...)
	limit, err := r.timeout(run.Attrs, action)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer func() { x.secrets = append(x.secrets, run.Secrets()...) }()
	if err = recovering(ctx, do); errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		return fmt.Errorf("timeout after %s (timeouts.%s): %w", limit, action, err)
	}
	return err
}

// recovering turns a panic into an error. A hook may panic on a response that it does not expect, and
// a crash would lose the state of every object that is being made.
func recovering(ctx context.Context, do func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the provider has a fault: %v\n%s", cause, debug.Stack())
		}
	}()
	return do(ctx)
}

func (r *resource) timeout(attrs mapping.Object, action string) (time.Duration, error) {
	if text := mapping.Text(mapping.Dig(attrs, schema.TimeoutsConfigKey+"."+action)); text != "" {
		limit, err := time.ParseDuration(text)
		if err != nil || limit <= 0 {
			return 0, fmt.Errorf("timeouts.%s must be a duration such as 30m or 2h, but is %q", action, text)
		}
		return limit, nil
	}
	if t := r.schema.Timeouts; t != nil {
		defaults := map[string]*time.Duration{schema.TimeoutCreate: t.Create, schema.TimeoutUpdate: t.Update, schema.TimeoutDelete: t.Delete}
		if limit := defaults[action]; limit != nil && *limit > 0 {
			return *limit, nil
		}
	}
	return defaultTimeout, nil
}

// finish hands the new state to Server, and the outcome to the SDK.
func (r *resource) finish(ctx context.Context, d *schema.ResourceData, run *lifecycle.Run, verb string, err error) diag.Diagnostics {
	x := exchangeOf(ctx)
	d.SetId(run.ID())
	if x.state = nil; run.ID() != "" {
		x.state = mapping.AsObject(mapping.Known(run.Attrs))
	}
	var diags diag.Diagnostics
	for _, warning := range run.Warnings {
		diags = append(diags, diag.Diagnostic{Severity: diag.Warning, Summary: x.redact(warning)})
	}
	if err != nil {
		diags = append(diags, diag.Errorf("%s %s: %s", verb, r.table.Mapping.Type, x.redact(err.Error()))...)
	}
	return diags
}
