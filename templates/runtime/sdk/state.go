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
	Memo mapping.Memo `json:"memo"`
}

func readMemo(data []byte) mapping.Memo {
	var p private
	_ = json.Unmarshal(data, &p) // what another provider wrote gives the zero memo
	return p.Memo
}

func writeMemo(memo mapping.Memo) []byte {
	data, _ := json.Marshal(private{memo}) // plain values always encode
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
	v, err := msgpack.Unmarshal(value.MsgPack, r.stateType())
	if err != nil {
		return nil, err
	}
	return plainObject(v), nil
}

func isNull(value *tfprotov5.DynamicValue) bool {
	null, err := value.IsNull()
	return null && err == nil
}

// storable makes attributes fit for state: write-only values are dropped and absent blocks are empty.
func storable(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		switch v := attrs[f.Name]; {
		case f.WriteOnly, fields.HasTwin(f) && !mapping.IsEmpty(attrs[f.Name+"_wo_version"]):
			attrs[f.Name] = nil // a hook may have read the secret back under its other name
		case f.Kind.Nested() && v == nil:
			attrs[f.Name] = []any{}
		case f.Kind.Nested():
			for _, item := range mapping.Items(v) {
				if block := mapping.AsObject(item); block != nil {
					storable(f.Fields, block)
				}
			}
		}
	}
}

// dropHollow takes out the empty blocks that a response gives without a block that they require.
// No configuration could say the same, and Terraform would refuse one that is copied from state.
func dropHollow(fields mapping.Fields, attrs mapping.Object) {
	for _, f := range fields {
		if !f.Kind.Nested() || f.Output {
			continue
		}
		for _, item := range mapping.Items(attrs[f.Name]) {
			dropHollow(f.Fields, mapping.AsObject(item))
		}
		block := mapping.First(attrs[f.Name])
		lacking := func(child *mapping.Field) bool {
			return child.Required && child.Kind.Nested() && mapping.IsEmpty(block[child.Name])
		}
		if f.Kind == mapping.Block && block != nil && !f.Present() && saysNothing(block) && slices.ContainsFunc(f.Fields, lacking) {
			attrs[f.Name] = []any{}
		}
	}
}

// withWriteOnly copies write-only values, which plans never hold, from the configuration.
func withWriteOnly(fields mapping.Fields, planned, config mapping.Object) {
	for _, f := range fields {
		if f.WriteOnly {
			planned[f.Name] = config[f.Name]
			continue
		}
		written := mapping.Items(config[f.Name])
		for i, item := range mapping.Items(planned[f.Name]) {
			if block := mapping.AsObject(item); block != nil && f.Kind.Nested() && i < len(written) {
				withWriteOnly(f.Fields, block, mapping.AsObject(written[i]))
			}
		}
	}
}
