// Package mapping converts between Terraform attributes and an API's JSON, by a table of fields.
//
// It works on plain values and imports no SDK, so a provider and a converter share it. An attribute
// is nil, a bool, string, int64 or float64, a []any, an Object, or Unknown. As in Terraform, a
// block is a list of one Object.
package mapping

import "slices"

// Kind is the shape of a field.
type Kind int

// The shapes of a field.
const (
	String Kind = iota + 1
	Int
	Float
	Bool
	Map         // strings by key
	List        // values of the kind Elem
	Block       // one JSON object
	Blocks      // a JSON array of objects
	NamedBlocks // a JSON object of objects; the first field holds the key
)

// Nested reports whether fields of this kind hold other fields.
func (k Kind) Nested() bool { return k >= Block }

// Resource maps one resource's attributes to its API object.
type Resource struct {
	Type string // the Terraform type name
	ID   string // the template of the Terraform id
	// ShortPlaceholders shrinks each placeholder's value to its last segment.
	ShortPlaceholders bool
	// SendZeros sends every false and 0 that is not null.
	SendZeros bool

	Encoder       BodyHook
	UpdateEncoder BodyHook
	Decoder       BodyHook
	Flattened     []*Flattened

	Fields Fields
}

// Inline is the API path of a block whose keys lie in the object around it.
const Inline = "."

// Fields is the table of one block.
type Fields []*Field

// Field maps one attribute.
type Field struct {
	Name     string
	API      string // the dotted path in JSON; empty if the field is never in a body
	ReadFrom string // the path in responses, if it is not API
	Kind     Kind
	Elem     Kind // a List's items; Block if the field takes selected items of a JSON array

	Required  bool
	Computed  bool // unset, it takes the server's value
	Output    bool // only the server sets it
	Sensitive bool
	WriteOnly bool // taken from the configuration at apply and never stored
	ForceNew  bool // a new value, or a block that comes or goes, forces replacement
	Frozen    bool // no request carries a change to it or inside it, so any forces replacement

	NoWrite        bool
	NoRead         bool
	AfterCreate    bool // the main update sends it straight after the create, which does not
	NotInUpdate    bool // the main update leaves it out
	Echo           bool // an output that is sent
	CreateOnly     bool
	SendEmpty      bool
	KeepEmpty      bool // an empty block differs from none
	Nullable       bool // null differs from false and 0
	ClearOnRemoval bool
	PreventsDelete bool

	Set        bool
	Unordered  bool
	KeyedBy    []string
	OmitIfZero string // an item whose attribute of this name is 0 is no item
	Select     Object // JSON that marks the API objects which the field stands for

	Default          any
	Settings         []string // provider settings that come before Default
	AddressOnly      bool     // the value of a setting goes in the address, and in no body
	OptionalInLookup bool     // a data source may leave it to the provider, although the resource may not
	GuessedOnImport  bool     // neither an import id nor a read gives it, so an import takes the default
	UniqueFrom       string
	ServerDefault    any
	ServerItems      []ServerItem
	ServerKeys       []ServerKey
	JSONKeys         []ServerKey // as ServerKeys, for the object that JSON text spells
	ServerOwned      []Condition
	ChangesWith      []string
	AtLeast          string
	AtMost           string

	Link    string // the template of the collection that the value refers to
	EntryOf *Entry
	Labels  *Labels
	OwnKeys bool // a read refreshes only the keys that state holds

	Call     string   // the call that sends the field whole, as in a create
	Mask     []string // its paths in that call's mask, if they are not API
	UpdateAs string   // its path in that call's body, if it is not API
	Update   []Route

	Expand    ConvertHook
	Flatten   ConvertHook
	Equal     EqualHook
	Normalize NormalizeHook
	Hash      HashHook

	Fields Fields
}

// Named returns the field of that name, or nil.
func (fs Fields) Named(name string) *Field {
	for _, f := range fs {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Updatable reports whether any of the fields can change with no replacement.
func (fs Fields) Updatable() bool {
	return slices.ContainsFunc(fs, func(f *Field) bool {
		if f.Labels != nil && fs.Named(f.Labels.Effective).ForceNew {
			return false
		}
		return !f.ForceNew && !f.Frozen && !f.Output
	})
}

// IsFixed reports whether no update can change the field.
func (f *Field) IsFixed() bool { return f.ForceNew || f.Frozen }

// IsReadOnly reports whether the field is an output that no request sends back.
func (f *Field) IsReadOnly() bool { return f.Output && !f.Echo }

// HasCall reports whether an update call carries the field itself, and not only the block around it.
func (f *Field) HasCall() bool { return f.Call != "" || len(f.Update) > 0 }

// Exact returns the field for a comparison in which an unset value does not equal everything, as it
// otherwise does for a computed field.
func (f *Field) Exact() *Field {
	if !f.Computed {
		return f
	}
	exact := *f
	exact.Computed = false
	return &exact
}

// Unstored reports whether state lacks the provider's setting that the field takes when it is unset.
// Only a computed attribute may hold what nobody wrote. The id keeps the value.
func (f *Field) Unstored() bool { return f.AddressOnly && !f.Computed }

// Orderless reports whether the order of the field's items means nothing.
func (f *Field) Orderless() bool { return f.Set || f.Unordered || len(f.KeyedBy) > 0 }

// EditsItems reports whether one item in place of another counts as an edit inside it. A set has no key
// to tell that from a removal and an addition.
func (f *Field) EditsItems() bool { return f.Set && len(f.KeyedBy) == 0 }

// ReadPath is the field's path in a response, or "" if it is not read.
func (f *Field) ReadPath() string {
	switch {
	case f.NoRead:
		return ""
	case f.ReadFrom != "":
		return f.ReadFrom
	}
	return f.API
}

// ServerItem is a list item that the server adds while the condition holds.
type ServerItem struct {
	Value any
	If    Condition
}

// ServerKey is a map key that the server adds while the condition holds.
type ServerKey struct {
	Key      string
	Prefix   string
	Value    string // if set, the key is the server's only with this value
	Reserved bool
	If       Condition
}

// Entry names one entry of a map in the same block.
type Entry struct{ Field, Key string }

// Labels ties a labels or annotations field to the outputs beside it.
type Labels struct {
	Merged      string // the provider's defaults and the configured labels; empty for annotations
	Effective   string // everything on the object
	Attribution bool
}

// Part is what a route sends of a changed field.
type Part int

// The parts that a route can send.
const (
	Whole   Part = iota
	Added        // items or entries that are new or changed
	Removed      // items, or the keys of entries, that are gone
	Kept         // items left after a removal
	Union        // the old items and the new ones
	Nothing
)

// Route sends a field's change through a named call.
type Route struct {
	Call        string
	As          string // a dotted path in the body, "." for the body, or "?name" for the query
	Send        Part
	Each        bool
	Group       string
	OnlyWith    []string
	AsText      bool
	CannotClear bool
	AfterCreate bool
	Paused      bool
	If          Condition
}

// The types of the hooks that this package calls.
type (
	// ConvertHook turns an attribute into JSON, or JSON into an attribute. v may be nil.
	ConvertHook func(s *Scope, v any) (any, error)
	// BodyHook rewrites a request or response. A decoder returns nil for a resource that is gone.
	BodyHook func(s *Scope, body Object) (Object, error)
	// EqualHook says whether a configured value means the same as the one in state. It sees each
	// item of a list or map, and the whole of a block. For a map, s.Extra["key"] is the entry's key,
	// and a side that lacks the entry is nil.
	EqualHook func(s *Scope, state, config any) bool
	// NormalizeHook gives the form in which a configured string is compared.
	NormalizeHook func(v string) string
	// ValidateHook checks a configured value at plan time.
	ValidateHook func(v any) error
	// HashHook gives the identity of a set's item.
	HashHook func(item any) string
)
