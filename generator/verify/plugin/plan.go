package plugin

import (
	"context"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Action is what a plan does to an object.
type Action string

// The actions, as a sentence would have them after "plans".
const (
	Nothing Action = "no change"
	Create  Action = "a create"
	Update  Action = "an update"
	Replace Action = "a replacement"
	Delete  Action = "a destroy"
)

// Config is an evaluated resource block.
type Config struct {
	Value cty.Value
	// Ignored has the paths in ignore_changes.
	Ignored []cty.Path
}

// Plan is a planned change to one object.
type Plan struct {
	Action Action
	// Before and After are null for an object that does not exist. After may hold unknown values.
	Before, After cty.Value
	// Replacing has the dotted paths of the attributes that force a replacement.
	Replacing []string

	config   cty.Value
	prior    *Object
	private  []byte
	identity *identity
}

// Validate checks a resource's configuration.
func (p *Provider) Validate(ctx context.Context, t Type, config Config) error {
	request := message{"typeName": t.Name, "config": encode(config.Value, p.Of(t).Type), "clientCapabilities": capabilities}
	return p.call(ctx, "ValidateResourceConfig", request, nil)
}

// Plan works out how to get from an object to a configuration.
func (p *Provider) Plan(ctx context.Context, t Type, prior *Object, config Config) (*Plan, error) {
	schema := p.Of(t)
	prior = schema.orNone(prior)
	plan := &Plan{Before: prior.Value, prior: prior, config: schema.Block.ignoring(config.Ignored, prior.Value, config.Value)}
	var response struct {
		PlannedState    dynamic
		RequiresReplace []attributePath
		PlannedPrivate  []byte
		PlannedIdentity *identity
	}
	err := p.call(ctx, "PlanResourceChange", message{
		"typeName": t.Name, "priorState": encode(prior.Value, schema.Type), "config": encode(plan.config, schema.Type),
		"proposedNewState": encode(schema.Block.propose(prior.Value, plan.config), schema.Type),
		"priorPrivate":     prior.private, "priorIdentity": prior.identity, "clientCapabilities": capabilities,
	}, &response)
	if err != nil {
		return nil, err
	}
	plan.private, plan.identity = response.PlannedPrivate, response.PlannedIdentity
	if plan.After, err = response.PlannedState.decode(schema.Type); err != nil {
		return nil, err
	}
	for _, cause := range response.RequiresReplace {
		// The SDK names the id beside any other cause.
		if path := cause.path(); plan.changes(path) && (dotted(path) != "id" || len(response.RequiresReplace) == 1) {
			plan.Replacing = append(plan.Replacing, dotted(path))
		}
	}
	slices.Sort(plan.Replacing)
	plan.Replacing = slices.Compact(plan.Replacing)
	switch {
	case plan.config.IsNull():
		plan.Action = Delete
	case prior.Value.IsNull():
		plan.Action, plan.Replacing = Create, nil
	case slices.ContainsFunc(response.RequiresReplace, func(cause attributePath) bool { return plan.changes(cause.path()) }):
		plan.Action = Replace
	case plan.changes(nil):
		plan.Action = Update
	default:
		plan.Action = Nothing
	}
	return plan, nil
}

// changes reports whether the value at a path is planned to change, or is not known yet.
func (plan *Plan) changes(path cty.Path) bool {
	before, errBefore := path.Apply(plan.Before)
	after, errAfter := path.Apply(plan.After)
	switch {
	case errBefore != nil && errAfter != nil:
		return false
	case errBefore != nil:
		return !after.IsNull()
	case errAfter != nil:
		return !before.IsNull()
	}
	equal := before.Equals(after)
	return !equal.IsKnown() || equal.False()
}

// Apply carries out a plan. A replacement destroys the object first.
func (p *Provider) Apply(ctx context.Context, t Type, plan *Plan) (*Object, error) {
	switch plan.Action {
	case Nothing:
		return plan.prior, nil
	case Replace:
		if err := p.Destroy(ctx, t, plan.prior); err != nil {
			return nil, err
		}
		create, err := p.Plan(ctx, t, nil, Config{Value: plan.config})
		if err != nil {
			return nil, err
		}
		return p.Apply(ctx, t, create)
	}
	schema := p.Of(t)
	var response struct {
		NewState    dynamic
		Private     []byte
		NewIdentity *identity
	}
	err := p.call(ctx, "ApplyResourceChange", message{
		"typeName": t.Name, "priorState": encode(plan.Before, schema.Type), "plannedState": encode(plan.After, schema.Type),
		"config": encode(plan.config, schema.Type), "plannedPrivate": plan.private, "plannedIdentity": plan.identity,
	}, &response)
	if err != nil {
		return nil, err
	}
	return schema.object(response.NewState, response.Private, response.NewIdentity)
}

// Destroy deletes an object.
func (p *Provider) Destroy(ctx context.Context, t Type, o *Object) error {
	if o == nil {
		return nil
	}
	none := cty.NullVal(o.schema.Type)
	plan := &Plan{Action: Delete, Before: o.Value, After: none, config: none, prior: o, private: o.private}
	if p.plansDestroy {
		var err error
		if plan, err = p.Plan(ctx, t, o, Config{Value: none}); err != nil {
			return err
		}
	}
	_, err := p.Apply(ctx, t, plan)
	return err
}
