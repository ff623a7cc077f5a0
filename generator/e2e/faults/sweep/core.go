package sweep

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// core does for one resource what Terraform does, over the provider's own protocol but in process.
type core struct {
	provider  tfprotov5.ProviderServer
	network   *Network
	typeName  string
	valueType tftypes.Type
	state     stored
	// messages has the diagnostics of the last command.
	messages string
}

// stored is an object in state. With no value, state has none.
type stored struct {
	value   *tfprotov5.DynamicValue
	private []byte
	tainted bool
}

// encode gives a configuration as Terraform sends it.
func encode(config Object, t tftypes.Type) *tfprotov5.DynamicValue {
	value := tftypes.NewValue(t, nil)
	if config != nil {
		config = maps.Clone(config)
		if _, has := t.(tftypes.Object).AttributeTypes["condition"]; has {
			config["condition"] = []any{} // a block that is left out is empty, and not null
		}
		value = must(tfprotov5.RawState{JSON: []byte(toJSON(config))}.Unmarshal(t))
	}
	return new(must(tfprotov5.NewDynamicValue(t, value)))
}

// must is for the calls that fail only if the sweep itself is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (c *core) report(diagnostics []*tfprotov5.Diagnostic) (err error) {
	for _, d := range diagnostics {
		c.messages += d.Summary + d.Detail + "\n"
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			err = errors.Join(err, errors.New(d.Summary))
		}
	}
	return err
}

func (c *core) store(value *tfprotov5.DynamicValue, private []byte) {
	if value == nil || must(value.IsNull()) {
		c.state = stored{}
	} else {
		c.state.value, c.state.private = value, private
	}
}

func (c *core) prior() *tfprotov5.DynamicValue {
	if c.state.value == nil {
		return encode(nil, c.valueType)
	}
	return c.state.value
}

func (c *core) refresh(ctx context.Context) error {
	if c.state.value == nil {
		return nil
	}
	resp := must(c.provider.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: c.typeName, CurrentState: c.state.value, Private: c.state.private}))
	if err := c.report(resp.Diagnostics); err != nil {
		return err
	}
	c.store(resp.NewState, resp.Private)
	return nil
}

func (c *core) plan(ctx context.Context, config Object) (*tfprotov5.PlanResourceChangeResponse, error) {
	value := encode(config, c.valueType)
	resp := must(c.provider.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName: c.typeName, PriorState: c.prior(), PriorPrivate: c.state.private, ProposedNewState: value, Config: value,
	}))
	return resp, c.report(resp.Diagnostics)
}

func (c *core) unchanged(plan *tfprotov5.PlanResourceChangeResponse) bool {
	return must(plan.PlannedState.Unmarshal(c.valueType)).Equal(must(c.prior().Unmarshal(c.valueType)))
}

func (c *core) change(ctx context.Context, config Object, planned *tfprotov5.DynamicValue, private []byte) error {
	creating := c.state.value == nil
	resp := must(c.provider.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: c.typeName, PriorState: c.prior(), PlannedState: planned, PlannedPrivate: private, Config: encode(config, c.valueType),
	}))
	err := c.report(resp.Diagnostics)
	// After an error, Terraform takes a null for no answer and keeps what it had.
	if err == nil || resp.NewState != nil && !must(resp.NewState.IsNull()) {
		c.store(resp.NewState, resp.Private)
	}
	if creating && c.state.value != nil {
		c.state.tainted = err != nil
	}
	return err
}

func (c *core) destroy(ctx context.Context) error {
	if c.state.value == nil {
		return nil
	}
	return c.change(ctx, nil, encode(nil, c.valueType), c.state.private)
}

// apply plans and applies a configuration, with no refresh.
func (c *core) apply(ctx context.Context, config Object) error {
	plan, err := c.plan(ctx, config)
	if err == nil && c.state.value != nil && (c.state.tainted || len(plan.RequiresReplace) > 0) {
		if err = c.destroy(ctx); err == nil {
			plan, err = c.plan(ctx, config)
		}
	}
	if err != nil || c.unchanged(plan) {
		return err
	}
	return c.change(ctx, config, plan.PlannedState, plan.PlannedPrivate)
}

func (c *core) importID(ctx context.Context, id string) error {
	resp := must(c.provider.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: c.typeName, ID: id}))
	if err := c.report(resp.Diagnostics); err != nil {
		return err
	}
	c.store(resp.ImportedResources[0].State, resp.ImportedResources[0].Private)
	err := c.refresh(ctx)
	if err == nil && c.state.value == nil {
		err = errors.New("cannot import an object that does not exist")
	}
	if err != nil {
		c.state = stored{}
	}
	return err
}

// Run implements Driver.
func (c *core) Run(ctx context.Context, command Command) (messages string, err error) {
	ctx = context.WithValue(ctx, networkKey{}, c.network)
	c.messages = ""
	switch command.Name {
	case "refresh":
		err = c.refresh(ctx)
	case "apply":
		err = c.apply(ctx, command.Config)
	case "import":
		err = c.importID(ctx, command.ID)
	case "destroy":
		err = c.destroy(ctx)
	case "plan":
		var plan *tfprotov5.PlanResourceChangeResponse
		if plan, err = c.plan(ctx, command.Config); err == nil && (!c.unchanged(plan) || c.state.tainted) {
			err = errors.New("the plan is not empty")
		}
	}
	return c.messages, err
}

// State implements Driver.
func (c *core) State() map[string]string {
	if c.state.value == nil {
		return nil
	}
	var values map[string]tftypes.Value
	_ = must(c.state.value.Unmarshal(c.valueType)).As(&values) // state is an object
	texts := map[string]string{}
	for name, value := range values {
		var text string
		if value.As(&text) == nil && text != "" {
			texts[name] = text
		}
	}
	return texts
}

// Save implements Driver.
func (c *core) Save() (restore func()) {
	saved := c.state
	return func() { c.state = saved }
}
