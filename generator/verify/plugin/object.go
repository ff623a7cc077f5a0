package plugin

import (
	"context"
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// Object is what Terraform stores for one resource. It is never changed. A nil Object does not exist.
type Object struct {
	Value cty.Value

	schema   *Schema
	private  []byte
	identity *identity
}

// Bare returns the object as it would be if a provider with no private state had stored it.
func (o *Object) Bare() *Object { return &Object{Value: o.Value, schema: o.schema} }

// dynamic is a value as the protocol carries it.
type dynamic struct {
	Msgpack []byte `json:"msgpack,omitempty"`
	JSON    []byte `json:"json,omitempty"`
}

type identity struct {
	IdentityData dynamic `json:"identityData"`
}

func encode(v cty.Value, t cty.Type) dynamic {
	data, _ := msgpack.Marshal(v, t) // every value here was made from the type
	return dynamic{Msgpack: data}
}

func (d dynamic) decode(t cty.Type) (cty.Value, error) {
	switch {
	case len(d.Msgpack) > 0:
		return msgpack.Unmarshal(d.Msgpack, t)
	case len(d.JSON) > 0:
		return ctyjson.Unmarshal(d.JSON, t)
	}
	return cty.NullVal(t), nil
}

// object reads the state in a response.
func (s *Schema) object(state dynamic, private []byte, id *identity) (*Object, error) {
	v, err := state.decode(s.Type)
	if err != nil || v.IsNull() {
		return nil, err
	}
	return &Object{Value: s.Block.withEmptyBlocks(cty.UnknownAsNull(v)), schema: s, private: private, identity: id}, nil
}

// orNone gives an object whose parts can be sent even if it does not exist.
func (s *Schema) orNone(o *Object) *Object {
	if o == nil {
		return &Object{Value: cty.NullVal(s.Type), schema: s}
	}
	return o
}

var capabilities = message{"writeOnlyAttributesAllowed": true}

// terraformVersion is the version whose calls this package follows.
const terraformVersion = "1.15.0"

// Configure checks the provider's settings and hands them over.
func (p *Provider) Configure(ctx context.Context, settings cty.Value) error {
	config := encode(settings, p.Settings().Type)
	if err := p.call(ctx, "ValidateProviderConfig", message{"config": config}, nil); err != nil {
		return err
	}
	request := message{"config": config, "terraformVersion": terraformVersion, "clientCapabilities": capabilities}
	return p.call(ctx, "ConfigureProvider", request, nil)
}

// Refresh reads an object again. It gives nil for one that has gone.
func (p *Provider) Refresh(ctx context.Context, t Type, o *Object) (*Object, error) {
	if o == nil {
		return nil, nil
	}
	var response struct {
		NewState    dynamic
		Private     []byte
		NewIdentity *identity
	}
	err := p.call(ctx, "ReadResource", message{
		"typeName": t.Name, "currentState": encode(o.Value, o.schema.Type), "private": o.private,
		"currentIdentity": o.identity, "clientCapabilities": capabilities,
	}, &response)
	if err != nil {
		return nil, err
	}
	return o.schema.object(response.NewState, response.Private, response.NewIdentity)
}

// ReadData reads a data source.
func (p *Provider) ReadData(ctx context.Context, t Type, config cty.Value) (*Object, error) {
	schema := p.Of(t)
	request := message{"typeName": t.Name, "config": encode(config, schema.Type)}
	if err := p.call(ctx, "ValidateDataResourceConfig", request, nil); err != nil {
		return nil, err
	}
	var response struct{ State dynamic }
	if err := p.call(ctx, "ReadDataSource", request, &response); err != nil {
		return nil, err
	}
	return schema.object(response.State, nil, nil)
}

// Import finds an object by its id, and reads it.
func (p *Provider) Import(ctx context.Context, t Type, id string) (*Object, error) {
	var response struct {
		ImportedResources []struct {
			State    dynamic
			Private  []byte
			Identity *identity
		}
	}
	request := message{"typeName": t.Name, "id": id, "clientCapabilities": capabilities}
	if err := p.call(ctx, "ImportResourceState", request, &response); err != nil {
		return nil, err
	}
	if n := len(response.ImportedResources); n != 1 {
		return nil, fmt.Errorf("the import gave %d objects", n)
	}
	found := response.ImportedResources[0]
	o, err := p.Of(t).object(found.State, found.Private, found.Identity)
	if err == nil {
		o, err = p.Refresh(ctx, t, o)
	}
	if err == nil && o == nil {
		err = errors.New("the import does not find the object")
	}
	return o, err
}

// Open gives an object that any provider stored to this one, as reading a state file does. But where
// this one has no identities or older ones, a stored identity is dropped, which Terraform would refuse to do.
func (p *Provider) Open(ctx context.Context, t Type, stored *Object) (*Object, error) {
	if stored == nil {
		return nil, nil
	}
	schema := p.Of(t)
	if stored.schema.version > schema.version {
		return nil, fmt.Errorf("the state has schema version %d, and the provider has only %d", stored.schema.version, schema.version)
	}
	data, err := ctyjson.Marshal(stored.Value, stored.schema.Type)
	if err != nil {
		return nil, err
	}
	var response struct{ UpgradedState dynamic }
	request := message{"typeName": t.Name, "version": stored.schema.version, "rawState": message{"json": data}}
	if err := p.call(ctx, "UpgradeResourceState", request, &response); err != nil {
		return nil, err
	}
	id, err := p.openIdentity(ctx, t, stored)
	if err != nil {
		return nil, err
	}
	return schema.object(response.UpgradedState, stored.private, id)
}

func (p *Provider) openIdentity(ctx context.Context, t Type, stored *Object) (*identity, error) {
	old, current := stored.schema.identity, p.Of(t).identity
	if stored.identity == nil || old == nil || current == nil || !p.Of(t).ReadsIdentityOf(stored.schema) {
		return nil, nil
	}
	version := current.Version
	v, err := stored.identity.IdentityData.decode(old.objectType())
	if err != nil {
		return nil, err
	}
	data, err := ctyjson.Marshal(v, old.objectType())
	if err != nil {
		return nil, err
	}
	if old.Version < version {
		var response struct{ UpgradedIdentity *identity }
		request := message{"typeName": t.Name, "version": old.Version, "rawIdentity": message{"json": data}}
		err := p.call(ctx, "UpgradeResourceIdentity", request, &response)
		return response.UpgradedIdentity, err
	}
	if v, err = ctyjson.Unmarshal(data, current.objectType()); err != nil {
		return nil, fmt.Errorf("the stored identity does not fit: %w", err)
	}
	return &identity{encode(v, current.objectType())}, nil
}
