package sdk

import (
	"encoding/json"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// private is a resource's private state. The SDK's own keys in it are not needed.
type private struct {
	Object mapping.PrivateState `json:"memo"` // the key is part of the stored format
	// Undecided carries the result of markUndecided from a plan to its apply. State never holds it.
	Undecided []string `json:"undecided,omitempty"`
}

func readPrivate(data []byte) private {
	var p private
	_ = json.Unmarshal(data, &p) // what another provider wrote gives the zero value
	return p
}

func (p private) encode() []byte {
	data, _ := json.Marshal(p) // plain values always encode
	return data
}

func (r *resource) encode(attrs mapping.Object) (*tfprotov5.DynamicValue, error) {
	return encode(attrs, r.stateType())
}

func encode(attrs any, t cty.Type) (*tfprotov5.DynamicValue, error) {
	v, err := typed(attrs, t)
	if err != nil {
		return nil, err
	}
	data, err := msgpack.Marshal(v, t)
	return &tfprotov5.DynamicValue{MsgPack: data}, err
}

func (r *resource) decode(value *tfprotov5.DynamicValue) (mapping.Object, error) {
	return decode(value, r.stateType())
}

// decode gives nil for a value that is null or was not sent.
func decode(value *tfprotov5.DynamicValue, t cty.Type) (mapping.Object, error) {
	if value == nil {
		return nil, nil
	}
	v, err := msgpack.Unmarshal(value.MsgPack, t)
	if err != nil {
		return nil, err
	}
	return plainObject(v), nil
}

func isNull(value *tfprotov5.DynamicValue) bool {
	null, err := value.IsNull()
	return null && err == nil
}

// blocksOf returns the blocks that a field holds. A field that is not nested has none.
func blocksOf(f *mapping.Field, attrs mapping.Object) (blocks []mapping.Object) {
	if !f.Kind.Nested() {
		return nil
	}
	for _, item := range mapping.Items(attrs[f.Name]) {
		if block := mapping.AsObject(item); block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// prepareForState drops write-only values, and gives each absent block as an empty list.
func prepareForState(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		// A hook may have read back a secret that was given through the field's write-only twin.
		givenAsWriteOnly := fields.HasTwin(f) && !mapping.IsEmpty(attrs[f.Name+"_wo_version"])
		switch {
		case f.WriteOnly || givenAsWriteOnly:
			attrs[f.Name] = nil
		case f.Kind.Nested() && attrs[f.Name] == nil:
			attrs[f.Name] = []any{}
		}
		for _, block := range blocksOf(f, attrs) {
			prepareForState(f.Fields, block)
		}
	}
}

// dropHollowBlocks takes out each block that has no values and lacks a block that it requires. A
// response may hold one, but Terraform would refuse a configuration that copied it from state.
func dropHollowBlocks(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		if f.Output {
			continue
		}
		for _, block := range blocksOf(f, attrs) {
			dropHollowBlocks(f.Fields, block)
			if isHollow(f, block) {
				attrs[f.Name] = []any{}
			}
		}
	}
}

func isHollow(f *mapping.Field, block mapping.Object) bool {
	if f.Kind != mapping.Block || f.Present() || !allEmpty(block) {
		return false
	}
	return slices.ContainsFunc(f.Fields, func(child *mapping.Field) bool {
		return child.Required && child.Kind.Nested() && mapping.IsEmpty(block[child.Name])
	})
}

// copyWriteOnly copies write-only values, which plans never hold, from the configuration.
func copyWriteOnly(fields mapping.Fields, planned, config mapping.Object) {
	for _, f := range fields {
		if f.WriteOnly {
			planned[f.Name] = config[f.Name]
			continue
		}
		written := blocksOf(f, config)
		for i, block := range blocksOf(f, planned) {
			if i < len(written) {
				copyWriteOnly(f.Fields, block, written[i])
			}
		}
	}
}
