package sdk

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestStoredStateOpensAsTheSDKWouldOpenIt(t *testing.T) {
	attrs := func() map[string]*schema.Schema {
		return map[string]*schema.Schema{
			"text": {Type: schema.TypeString, Optional: true}, "number": {Type: schema.TypeInt, Optional: true},
			"flag": {Type: schema.TypeBool, Optional: true}, "secret": {Type: schema.TypeString, Optional: true, WriteOnly: true},
			"labels": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"tags":   {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		}
	}
	secret := &mapping.Field{Name: "secret", Kind: mapping.String, WriteOnly: true}
	s, r := serve(Definition{
		Table: &lifecycle.Resource{Mapping: &mapping.Resource{Type: "thing", Fields: mapping.Fields{secret, {Name: "block", Kind: mapping.Blocks, Fields: mapping.Fields{secret}}}}},
		Schema: func() *schema.Resource {
			top := attrs()
			top["block"] = &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: attrs()}}
			return &schema.Resource{SchemaVersion: 1, Schema: top}
		},
		Upgrades: []Upgrade{{From: 0, Hook: func(stored mapping.Object) (mapping.Object, error) {
			stored["tags"] = []string{"a", "b"}
			return stored, nil
		}}},
	})
	open := func(server tfprotov5.ResourceServer, version int64, stored string) any {
		resp, err := server.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
			TypeName: "thing", Version: version, RawState: &tfprotov5.RawState{JSON: []byte(stored)},
		})
		if err != nil || len(resp.Diagnostics) > 0 {
			return "refused"
		}
		state, err := r.decode(resp.UpgradedState)
		if err != nil {
			t.Fatal(err)
		}
		return state
	}
	for _, stored := range []string{
		`{"id": "a"}`,
		`{"id": "a", "gone": {"x": 1}, "block": [{"gone": 1, "text": "é"}]}`,
		`{"id": "a", "text": 12, "number": "9007199254740993", "flag": "true", "labels": {"n": 1, "b": false}}`,
		`{"id": "a", "text": true, "number": 9007199254740993, "flag": false, "labels": {}, "tags": [], "block": null}`,
		`{"id": "a", "secret": "s", "block": [{"secret": "s"}], "tags": ["b", "a", "b"]}`,
		`{"id": "a", "number": "many"}`, `{"id": "a", "text": ["x"]}`, `{"id": "a", "block": {"text": "x"}}`, `{"id": "a", "number": true}`,
	} {
		if diff := cmp.Diff(open(s.validator, 1, stored), open(s, 1, stored)); diff != "" {
			t.Errorf("%s (-SDK +ours):\n%s", stored, diff)
		}
	}
	if diff := cmp.Diff(open(s, 1, `{"id": "a", "tags": ["a", "b"]}`), open(s, 0, `{"id": "a"}`)); diff != "" {
		t.Errorf("a hook's own types:\n%s", diff)
	}
}
