package verify

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/converter/hcltext"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// testCase is one object, or one example, and the steps that it goes through.
type testCase struct {
	*suite
	// label names the resource block and its file, and is part of the object's name. It is how errors,
	// state and requests are traced to the test case.
	label string
	maker synth.Maker
	// field is the one field that the test case is about, or nil.
	field *model.Field
	// pos is where a failure is reported that has no field.
	pos     api.Pos
	example bool
	// identity is equal for two test cases that would make the same object. It is empty if the server
	// chooses the object's name.
	identity string
	steps    []*step
	// imports says to import the object after the first step, and destroys to destroy it after the last.
	imports, destroys bool

	// The rest changes as the test case runs.
	current *step
	// state has the test case's entries in the state file, and createdState those after its first step.
	state, createdState []json.RawMessage
	failed              bool
	// held is the server's own JSON for the object after the last step, if it has been read.
	held mapping.Object
}

// step applies one configuration, after which the plan must be empty.
type step struct {
	// check names the step in progress lines and failures.
	check string
	// config is nil for a step that is given only as HCL, such as an example's.
	config synth.Config
	hcl    string
	// pos overrides the test case's.
	pos api.Pos
	// actions are those that the plan may have. Nil allows any.
	actions []string
	// sends is true if a request must reach the server.
	sends bool
	// drifts puts back the state from after the create before it plans. To Terraform, the steps since
	// then look like changes that someone else has made on the server.
	drifts bool
}

// noChange is the action for an object that a plan leaves alone.
const noChange = ""

const labelPrefix = "tfv"

var labelCount atomic.Int64

// newCase returns a test case with a label of its own, and the maker of its configurations.
func (s *suite) newCase(f *model.Field) (*testCase, synth.Maker) {
	tc := &testCase{suite: s, field: f, pos: s.Resource.Def.Pos}
	if s.live != nil {
		tc.label, tc.maker = s.live.newObject()
		return tc, tc.maker
	}
	// With a fixed width, no label is the start of another.
	tc.label = fmt.Sprintf("%s%06d", labelPrefix, labelCount.Add(1))
	tc.maker = s.guide().Maker(tc.label)
	return tc, tc.maker
}

func (tc *testCase) address() string { return tc.Resource.Type + "." + tc.label }

func (tc *testCase) last() *step { return tc.steps[len(tc.steps)-1] }

// newStep returns a step whose plan must have the given action.
func (tc *testCase) newStep(check string, config synth.Config, action string) *step {
	return &step{check: check, config: config, hcl: tc.hcl(config), actions: []string{action}}
}

// create gives the test case its first step.
func (tc *testCase) create(check string, config synth.Config) {
	tc.identity = identityOf(tc.Resource, config)
	tc.steps = []*step{tc.newStep(check, config, "create")}
}

// identityOf joins the values that tell a configuration's object from others. It returns "" if the
// server chooses one of them.
func identityOf(r *model.Resource, config synth.Config) string {
	identity := r.Type
	for _, f := range r.Fields {
		if !synth.Addresses(r, f) {
			continue
		}
		hasValue := config[f.Name] != nil || f.Default != nil || len(f.Settings) > 0
		if !hasValue && f.API != "" {
			return ""
		}
		if r.Table.Nested != nil || slices.Contains(mapping.Placeholders(r.Table.Read.Path), f.Name) {
			identity += "/" + mapping.Text(config[f.Name])
		}
	}
	return identity
}

// update adds a step that goes from the last configuration to another. It adds none, and reports false,
// if the two are the same or the change would force replacement.
func (tc *testCase) update(check string, config synth.Config) bool {
	r, before := tc.Resource, tc.last().config
	if reflect.DeepEqual(before, config) || !inPlace(r, before, config) {
		return false
	}
	st := tc.newStep(check, config, "update")
	mustChange := false
	for _, d := range differences(r.Fields, before, config) {
		tc.changedFields[d.field] = true
		if hasConditionalUpdate(d.field) {
			st.actions = []string{"update", "replace"}
		}
		if !d.mayPlanNothing(r) {
			mustChange = true
			st.sends = st.sends || changeIsSent(d.field)
		}
	}
	if !mustChange {
		st.actions = append(st.actions, noChange)
	}
	tc.steps = append(tc.steps, st)
	return true
}

// goBack adds a step that returns to the first configuration. If a refresh can see the change that is
// being undone, the step treats it as drift.
func (tc *testCase) goBack(first synth.Config) {
	r, before := tc.Resource, tc.last().config
	if !tc.update("change back", first) {
		return
	}
	plansDrift := func(d difference) bool {
		// A conditional update may need a replacement, and drift that only a replacement could undo plans nothing.
		return !d.mayPlanNothing(r) && showsDrift(r, d.field) && !hasConditionalUpdate(d.field)
	}
	if slices.ContainsFunc(differences(r.Fields, before, first), plansDrift) {
		tc.last().check, tc.last().drifts = "drift", true
	}
}

// timeout ends a wait that would otherwise last for the resource's own, much longer, timeout.
const timeout = "3m"

// hcl writes the test case's resource block.
func (tc *testCase) hcl(config synth.Config) string {
	file := hclwrite.NewEmptyFile()
	body := file.Body().AppendNewBlock("resource", []string{tc.Resource.Type, tc.label}).Body()
	synth.Fill(body, tc.Resource.Fields, config)
	body.AppendNewline()
	timeouts := body.AppendNewBlock("timeouts", nil).Body()
	hcltext.Set(timeouts, "create", timeout)
	hcltext.Set(timeouts, "delete", timeout)
	if tc.Resource.Timeouts.Update > 0 {
		hcltext.Set(timeouts, "update", timeout)
	}
	return string(file.Bytes())
}
