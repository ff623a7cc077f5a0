// Package lifecycle creates, reads, updates, deletes and imports the resources that tables describe.
// It knows no SDK and no vendor's credentials. Masks and page tokens take the dialect's form.
//
// A Run is one action on one object, and each action starts in the file of its name. An update is the
// longest: steps.go turns the plan into requests, request.go builds each, send.go sends them in order, and
// confirm.go reads the object back. Every read goes through fetch.go, and check.go decides whether to
// believe it.
package lifecycle

import (
	"context"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Product is one API.
type Product struct {
	Name    string // in snake case, as in the setting NAME_custom_endpoint
	BaseURL string
	// ProtoJSON marks an API that takes protobuf's JSON, where a map is set whole and has no null in
	// it, and an empty list or text is the same as none.
	ProtoJSON bool
	Headers   []Header
	// Settings names the provider settings that the product's fields and addresses fall back on.
	Settings []string
}

// Header is sent with each request, unless its template gives no text.
type Header struct{ Name, Template string }

// Paging says how to ask for the next page of a list. With no field set, totals and tokens
// in a response are no sign of more pages.
type Paging struct {
	// Parameter carries the token that Next gives, or else the number of the page.
	Parameter string
	// ByItems counts the items read so far, and not the pages.
	ByItems bool
	// Next is the path of a token in the response, or without Parameter of a link.
	Next string
}

// Resource says how to manage one kind of object. Paths are templates under the product's address.
type Resource struct {
	Product *Product

	Create Endpoint
	Read   Endpoint
	Delete Endpoint // with no method, destroy only forgets the object
	// Calls are the update requests, in the order they run.
	Calls []*Call
	Pause *Pause
	// ReadBy names the attributes in a read's body, which say with its path which object is meant.
	ReadBy []string
	// Headers replace the product's of the same name.
	Headers []Header
	Paging  *Paging

	RequestWrapper   string
	ResponseWrapper  string
	IdempotencyToken string // a body key, or "?name"
	// AlwaysExists marks an object that is there before its create, which only configures it.
	AlwaysExists  bool
	ListReads     bool // a listing shows each object as a read does
	ExcludeRead   bool
	Nested        *Nested
	ImportFormats []string
	// DeletionPolicy names the attribute that can prevent a delete or abandon the object.
	DeletionPolicy string

	Mutex       string
	SharedMutex string
	Operation   *Operation
	Poll        *Poll
	Ready       *Status
	RetryRules  []rest.Rule

	Hooks Hooks

	Mapping *mapping.Resource
}

// Endpoint is a method and a path.
type Endpoint struct{ Method, Path string }

// Call is one update request.
type Call struct {
	Name   string
	Method string
	Path   string
	// Main marks the resource's own update, which the encoder and pre_update hooks apply to.
	Main bool
	// Always makes the main update on any change, even to fields that it does not carry. With Mask, it
	// is sent only if a hook has then given it a mask.
	Always bool
	Mask   bool
	// Clears sends a removed field as its zero, its server default or null, as the field's keys say.
	Clears bool

	Body        mapping.Object
	Wrapper     string
	Separate    bool
	FromCurrent bool
	Paused      bool
	Sync        bool

	Fingerprint     string
	FingerprintFrom string

	// PreRequest may change the run's Request, or drop it by setting it to nil.
	PreRequest StepHook
}

// Pause stops a resource around the calls that need it stopped.
type Pause struct {
	Stop, Start string
	AllowedBy   string
	If          mapping.Condition
	StayStopped *mapping.Condition
}

// Nested finds the resource in a list inside its parent.
type Nested struct {
	Path     string // empty if the response is the list
	Identity []string
	BareIDs  bool
	Patch    bool // writes send the whole list
	Mask     bool
}

// Actions says which writes wait.
type Actions struct{ Create, Update, Delete bool }

// Status says how to read progress from an operation, or from the resource itself.
type Status struct {
	Path   string
	Done   []string
	Failed []string
	Errors []string
	// DeleteFailed, if set, makes a delete wait until the resource is gone.
	DeleteFailed []string
}

// Operation says how to wait for the operation that a write returns.
type Operation struct {
	Actions Actions
	Path    string // {{op_id}} is the operation's id
	ID      string
	Status  Status
	SaveAs  string
	Poller  PollerHook
	Retry   rest.RetryHook
}

// Poll says how to wait by reading the resource again.
type Poll struct {
	Actions   Actions
	Times     int
	Tolerant  bool // a failed poll for a create or an update is a warning
	Existence PollHook
	Absence   PollHook
}

// Hooks are the functions that run around a resource's requests.
type Hooks struct {
	PreCreate, PostCreate, PostCreateFailure StepHook
	PreRead, PostFetch, PostRead             StepHook
	PreUpdate, PostUpdate                    StepHook
	PreDelete, PostDelete                    StepHook
	PostImport                               StepHook

	CustomCreate, CustomUpdate, CustomDelete, CustomImport StepHook

	Plan      []PlanHook
	Retry     []rest.RetryHook
	Abort     []rest.RetryHook
	ReadError ErrorHook
	// NewRequest sees each request as it is made.
	NewRequest func(*rest.Request)
}

// The types of the hooks that this package calls.
type (
	// StepHook runs before, after or in place of a request.
	StepHook func(ctx context.Context, run *Run) error
	// PlanHook may change a plan, or refuse it.
	PlanHook func(change *Change) error
	// PollHook judges one read. object is nil and err is a 404 if the resource does not exist.
	PollHook func(object mapping.Object, err error) (done bool, failure error)
	// PollerHook gives the address at which to poll an operation.
	PollerHook func(run *Run, operation mapping.Object) (string, error)
	// ErrorHook rewrites a read's error.
	ErrorHook func(err error) error
)
