package sdk

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// strictServer has a resource with a rule of each kind that state can break.
func strictServer() (*Server, *resource) {
	fields := mapping.Fields{
		{Name: "key", API: "key", Kind: mapping.String, Computed: true},
		{Name: "label", API: "label", Kind: mapping.String, Computed: true},
		{Name: "size", API: "size", Kind: mapping.Int, Computed: true},
		{Name: "port", API: "port", Kind: mapping.Int, Computed: true},
		{Name: "host", API: "host", Kind: mapping.String},
		{Name: "status", API: "status", Kind: mapping.String, Output: true},
		{Name: "alerts", API: "alerts", Kind: mapping.Block, Fields: mapping.Fields{{Name: "mail", API: "mail", Kind: mapping.Bool}}},
	}
	attrs := map[string]*schema.Schema{
		"key":    {Type: schema.TypeString, Optional: true, Computed: true, ConflictsWith: []string{"label"}},
		"label":  {Type: schema.TypeString, Optional: true, Computed: true},
		"size":   {Type: schema.TypeInt, Optional: true, Computed: true, ValidateDiagFunc: Check(builtin.IntBetween(1, 9))},
		"port":   {Type: schema.TypeInt, Optional: true, Computed: true, RequiredWith: []string{"host"}},
		"host":   {Type: schema.TypeString, Optional: true},
		"status": {Type: schema.TypeString, Computed: true},
		"alerts": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
			"mail": {Type: schema.TypeBool, Optional: true, AtLeastOneOf: []string{"alerts.0.mail"}},
		}}},
	}
	s, r := serve(Definition{
		Table:  &lifecycle.Resource{Mapping: &mapping.Resource{Type: "thing", ID: "{{key}}", Fields: fields}},
		Schema: func() *schema.Resource { return &schema.Resource{Schema: attrs} },
	})
	return s, r
}

func strictState() mapping.Object {
	return mapping.Object{
		"id": "k", "key": "k", "label": "l", "size": int64(0), "port": int64(80), "status": "UP", "alerts": []any{mapping.Object{}},
	}
}

func TestGeneratedConfigurationBreaksNoRule(t *testing.T) {
	s, r := strictServer()
	state, _ := r.encode(strictState())
	resp, err := s.GenerateResourceConfig(t.Context(), &tfprotov5.GenerateResourceConfigRequest{TypeName: "thing", State: state})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, resp.Diagnostics)
	}
	got, _ := r.decode(resp.Config)
	want := mapping.Object{"id": nil, "key": "k", "label": nil, "size": nil, "port": nil, "host": nil, "status": nil, "alerts": []any{}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSurplusValuesPassOnlyWhileTheyRepeatState(t *testing.T) {
	s, r := strictServer()
	for name, c := range map[string]struct {
		exists bool
		edit   mapping.Object
		want   string
	}{
		"a copy of state":     {true, nil, "nothing"},
		"another field":       {true, mapping.Object{"size": int64(5)}, "nothing"},
		"a new object":        {false, nil, "the plan"},
		"a rival's new value": {true, mapping.Object{"key": "other"}, "the plan"},
		"no partner":          {true, mapping.Object{"port": int64(81)}, "the plan"},
		"a plain mistake":     {true, mapping.Object{"size": int64(10)}, "validation"},
	} {
		written := strictState()
		written["id"], written["status"] = nil, nil
		mapping.Merge(written, c.edit)
		config, _ := r.encode(written)
		prior, _ := encode(nil, r.stateType())
		if c.exists {
			prior, _ = r.encode(strictState())
		}
		validated, errValidate := s.ValidateResourceTypeConfig(t.Context(), &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "thing", Config: config})
		planned, errPlan := s.PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
			TypeName: "thing", PriorState: prior, Config: config, ProposedNewState: config,
		})
		if errValidate != nil || errPlan != nil {
			t.Fatal(errValidate, errPlan)
		}
		got := "nothing"
		if slices.ContainsFunc(validated.Diagnostics, isError) {
			got = "validation"
		} else if slices.ContainsFunc(planned.Diagnostics, isError) {
			got = "the plan"
		}
		if got != c.want {
			t.Errorf("%s is refused by %s, and should be by %s", name, got, c.want)
		}
	}
}

func TestHollowBlocksLeaveState(t *testing.T) {
	topic := &mapping.Field{Name: "topic", Kind: mapping.Block, Required: true, Fields: mapping.Fields{{Name: "on", Kind: mapping.Bool}}}
	fields := mapping.Fields{
		{Name: "hollow", Kind: mapping.Block, Fields: mapping.Fields{topic}}, {Name: "whole", Kind: mapping.Block, Fields: mapping.Fields{topic}},
	}
	whole := []any{mapping.Object{"topic": []any{mapping.Object{"on": false}}}}
	state := mapping.Object{"hollow": []any{mapping.Object{"topic": []any{}}}, "whole": whole}
	dropHollowBlocks(fields, state)
	if diff := cmp.Diff(mapping.Object{"hollow": []any{}, "whole": whole}, state); diff != "" {
		t.Error(diff)
	}
}
