package sdk

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// action is one call from Terraform about one object. It runs the lifecycle and encodes the result.
type action struct {
	*resource
	in  inputs
	run *lifecycle.Run
	// secrets has every sensitive value that the run has held so far.
	secrets []string
}

// outcome is what Terraform gets back.
type outcome struct {
	state    *tfprotov5.DynamicValue
	private  []byte
	identity *tfprotov5.ResourceIdentityData
	diags    []*tfprotov5.Diagnostic
}

func (a *action) create(ctx context.Context) outcome {
	return a.finish("Creating", a.write(ctx, schema.TimeoutCreate, a.run.Create))
}

func (a *action) update(ctx context.Context) outcome {
	return a.finish("Updating", a.write(ctx, schema.TimeoutUpdate, a.run.Update))
}

// write carries out a plan.
func (a *action) write(ctx context.Context, timeout string, step func(context.Context) error) error {
	copyWriteOnly(a.fields(), a.run.Attrs, a.run.Config)
	if err := a.timed(ctx, timeout, step); err != nil {
		return err
	}
	planned, err := a.decode(a.in.plan) // the run has edited its own copy
	if err == nil {
		keepEmptyForms(a.fields(), planned, a.run.Attrs, anyField)
	}
	return err
}

// read first waits for a create that was interrupted, if there is one.
func (a *action) read(ctx context.Context) outcome {
	a.run.Attrs = knownCopy(a.run.Prior)
	err := a.timed(ctx, schema.TimeoutCreate, a.run.Resume)
	if err == nil && a.run.ID() != "" {
		err = a.timed(ctx, schema.TimeoutRead, a.run.Read)
	}
	keepEmptyForms(a.fields(), a.run.Prior, a.run.Attrs, followsConfig)
	return a.finish("Reading", err)
}

func (a *action) delete(ctx context.Context) outcome {
	a.run.Attrs, a.run.Config = knownCopy(a.run.Prior), nil
	err := a.timed(ctx, schema.TimeoutDelete, a.run.Delete)
	if err == nil {
		a.run.Attrs = mapping.Object{}
	} else {
		a.run.Attrs = a.run.Prior
	}
	return a.finish("Deleting", err)
}

// lookUp reads the object that a data source's arguments address.
func (a *action) lookUp(ctx context.Context) outcome {
	a.run.Attrs, a.run.Config = a.run.Config, nil
	err := a.timed(ctx, schema.TimeoutRead, a.run.ReadForDataSource)
	fillZeros(a.fields(), a.run.Attrs)
	return a.finish("Reading", err)
}

func (a *action) importObject(ctx context.Context, find func(context.Context) error) outcome {
	a.run.Attrs = mapping.Object{}
	err := a.timed(ctx, schema.TimeoutRead, find)
	if err == nil && a.run.ID() == "" {
		err = errors.New("the object has no id")
	}
	return a.finish("Importing", err)
}

// timed runs a step of the lifecycle under the deadline that the named timeout gives.
func (a *action) timed(ctx context.Context, timeout string, step func(context.Context) error) error {
	a.secrets = append(a.secrets, a.run.Secrets()...)
	limit, err := a.timeout(a.run.Attrs, timeout)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, secretsKey{}, a.secrets), limit)
	defer cancel()
	err = recovering(func() error { return step(ctx) })
	a.secrets = append(a.secrets, a.run.Secrets()...)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		return fmt.Errorf("timeout after %s (timeouts.%s): %w", limit, timeout, err)
	}
	return err
}

// finish encodes the run's state, and adds its warnings and its error.
func (a *action) finish(verb string, err error) outcome {
	out := a.newState()
	for _, text := range a.run.Warnings {
		out.diags = append(out.diags, warning(redact(text, a.secrets)))
	}
	if err != nil {
		err = fmt.Errorf("%s %s: %s", verb, a.typeName(), redact(err.Error(), a.secrets))
		out.diags = append(out.diags, failure(err)...)
	}
	return out
}

// newState encodes the attributes that the run has left. An object with no id does not exist.
func (a *action) newState() outcome {
	if a.run.ID() == "" {
		null, _ := encode(nil, a.stateType()) // null fits any type
		return outcome{state: null}
	}
	attrs := knownCopy(a.run.Attrs)
	prepareForState(a.fields(), attrs)
	dropHollowBlocks(a.fields(), attrs)
	state, errState := a.encode(attrs)
	if errState != nil {
		state = a.encodeWhatFits(attrs)
	}
	identity, errIdentity := a.identityOf(attrs)
	return outcome{state, a.newPrivate(), identity, failure(errors.Join(errState, errIdentity))}
}

func (a *action) newPrivate() []byte { return private{Object: *a.run.Private}.encode() }

// encodeWhatFits keeps an object in state although a hook has left a value of the wrong shape. Such
// an attribute keeps its prior value or, in a create, its planned one.
func (a *action) encodeWhatFits(attrs mapping.Object) *tfprotov5.DynamicValue {
	// The inputs are decoded again, since the run may have edited its own copies.
	fallback, _ := a.decode(a.in.state)
	if fallback == nil {
		fallback, _ = a.decode(a.in.plan)
	}
	kept := knownCopy(fallback)
	for name, t := range a.stateType().AttributeTypes() {
		if _, err := typed(attrs[name], t); err == nil {
			kept[name] = attrs[name]
		}
	}
	state, _ := a.encode(kept) // each value fits the schema
	return state
}

// knownCopy returns a deep copy of some attributes, with null in place of each unknown value.
func knownCopy(attrs mapping.Object) mapping.Object { return mapping.AsObject(mapping.Known(attrs)) }
