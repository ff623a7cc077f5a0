package plugin

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// Schema describes a resource, a data source or the provider's settings.
type Schema struct {
	Block   Block
	Type    cty.Type
	version int64
	// identity is nil for a resource that has none.
	identity *identitySchema
}

// ReadsIdentityOf reports whether this resource can open the identity, if any, that another stores.
func (s *Schema) ReadsIdentityOf(other *Schema) bool {
	return s.identityVersion() >= other.identityVersion()
}

func (s *Schema) identityVersion() int64 {
	if s.identity == nil {
		return 0
	}
	return s.identity.Version
}

// Block has the attributes and nested blocks of an object, by name.
type Block map[string]*Attribute

// Attribute is an attribute or a nested block.
type Attribute struct {
	Type                                               cty.Type
	Required, Optional, Computed, Sensitive, WriteOnly bool
	// Inner is set for a nested block, and for an attribute that has attributes of its own.
	Inner   Block
	IsBlock bool
	// MinItems and MaxItems limit a nested block. A limit of 0 is none.
	MinItems, MaxItems int
}

// Type is the type of an object of the block.
func (b Block) Type() cty.Type {
	types := make(map[string]cty.Type, len(b))
	for name, a := range b {
		types[name] = a.Type
	}
	return cty.Object(types)
}

// Schemas are all of a provider's. There may be thousands, so each is read when it is first asked for.
type Schemas struct {
	response   protoreflect.Message
	identities map[string]*identitySchema
	// shareable is true if a process works without having been asked for its schemas.
	shareable bool
	// plansDestroy is true if the provider wants to plan a destroy too.
	plansDestroy bool

	read sync.Map // from Type to *Schema
}

// Type names a kind of resource or data source.
type Type struct {
	Name string
	Data bool
}

func (t Type) String() string {
	if t.Data {
		return "data." + t.Name
	}
	return t.Name
}

func (p *Provider) readSchemas(ctx context.Context) (*Schemas, error) {
	response, err := p.send(ctx, "GetProviderSchema", message{})
	if err != nil {
		return nil, err
	}
	s := &Schemas{response: response.ProtoReflect()}
	capabilities := field(s.response, "server_capabilities").Message()
	s.shareable = field(capabilities, "get_provider_schema_optional").Bool()
	s.plansDestroy = field(capabilities, "plan_destroy").Bool()

	var declared struct{ IdentitySchemas map[string]*identitySchema }
	err = p.call(ctx, "GetResourceIdentitySchemas", message{}, &declared)
	if err != nil && status.Code(err) != codes.Unimplemented {
		return nil, err
	}
	s.identities = declared.IdentitySchemas
	return s, nil
}

func field(m protoreflect.Message, name protoreflect.Name) protoreflect.Value {
	return m.Get(m.Descriptor().Fields().ByName(name))
}

// Settings returns the schema of the provider's own block.
func (s *Schemas) Settings() *Schema { return readSchema(field(s.response, "provider").Message()) }

// Of returns the schema of a type, or nil if the provider lacks it.
func (s *Schemas) Of(t Type) *Schema {
	if schema, ok := s.read.Load(t); ok {
		return schema.(*Schema)
	}
	all := field(s.response, "resource_schemas")
	if t.Data {
		all = field(s.response, "data_source_schemas")
	}
	entry := all.Map().Get(protoreflect.ValueOfString(t.Name).MapKey())
	if !entry.IsValid() {
		return nil
	}
	schema := readSchema(entry.Message())
	if !t.Data {
		schema.identity = s.identities[t.Name]
	}
	s.read.Store(t, schema)
	return schema
}

// wireBlock is a block, or an attribute's nested type, as the protocol has it.
type wireBlock struct {
	Nesting    string
	Attributes []struct {
		Name                                               string
		Type                                               []byte
		NestedType                                         *wireBlock
		Required, Optional, Computed, Sensitive, WriteOnly bool
	}
	BlockTypes []struct {
		TypeName, Nesting  string
		Block              wireBlock
		MinItems, MaxItems int `json:",string"`
	}
}

func readSchema(m protoreflect.Message) *Schema {
	var wire struct {
		Version int64 `json:",string"`
		Block   wireBlock
	}
	// A message that has been received always has a JSON form, and the struct follows the protocol.
	data, _ := protojson.Marshal(m.Interface())
	_ = json.Unmarshal(data, &wire)
	block := wire.Block.read()
	return &Schema{Block: block, Type: block.Type(), version: wire.Version}
}

func (w wireBlock) read() Block {
	block := Block{}
	for _, wire := range w.Attributes {
		a := &Attribute{
			Required: wire.Required, Optional: wire.Optional, Computed: wire.Computed,
			Sensitive: wire.Sensitive, WriteOnly: wire.WriteOnly,
		}
		if wire.NestedType == nil {
			a.Type = readType(wire.Type)
		} else {
			a.Inner = wire.NestedType.read()
			a.Type = nested(wire.NestedType.Nesting, a.Inner.Type())
		}
		block[wire.Name] = a
	}
	for _, wire := range w.BlockTypes {
		inner := wire.Block.read()
		block[wire.TypeName] = &Attribute{
			Type: nested(wire.Nesting, inner.Type()), Inner: inner, IsBlock: true,
			Required: wire.MinItems > 0, Optional: wire.MinItems == 0,
			MinItems: wire.MinItems, MaxItems: wire.MaxItems,
		}
	}
	return block
}

func readType(data []byte) cty.Type {
	t, err := ctyjson.UnmarshalType(data)
	if err != nil {
		return cty.DynamicPseudoType
	}
	return t
}

func nested(nesting string, object cty.Type) cty.Type {
	switch nesting {
	case "LIST":
		return cty.List(object)
	case "SET":
		return cty.Set(object)
	case "MAP":
		return cty.Map(object)
	}
	return object
}

type identitySchema struct {
	Version            int64 `json:",string"`
	IdentityAttributes []struct {
		Name string
		Type []byte
	}
}

func (s *identitySchema) objectType() cty.Type {
	types := map[string]cty.Type{}
	for _, a := range s.IdentityAttributes {
		types[a.Name] = readType(a.Type)
	}
	return cty.Object(types)
}
