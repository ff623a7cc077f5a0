package tfplan2cai

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/jsonfile"
)

// document is the part of a tfjson.Plan that conversion reads. The planned values and prior state,
// which repeat the changes, are never built.
type document struct {
	FormatVersion string                          `json:"format_version"`
	Variables     map[string]*tfjson.PlanVariable `json:"variables"`
	PlannedValues *struct{}                       `json:"planned_values"`
	Changes       []change                        `json:"resource_changes"`
	Deferred      []struct{}                      `json:"deferred_changes"`
	Configuration configuration                   `json:"configuration"`
	Errored       bool                            `json:"errored"`
}

// change is a tfjson.ResourceChange whose values stay raw, to be decoded in parallel and one at a time.
type change struct {
	Address string              `json:"address"`
	Module  string              `json:"module_address"`
	Mode    tfjson.ResourceMode `json:"mode"`
	Type    string              `json:"type"`
	Deposed string              `json:"deposed"`
	Values  json.RawMessage     `json:"change"`
}

// current reports whether the change is to the object that its address stands for.
func (c *change) current() bool { return c.Mode != tfjson.DataResourceMode && c.Deposed == "" }

func readPlan(data []byte) (*document, error) {
	doc, err := decodePlan(data)
	if err != nil {
		return nil, fmt.Errorf("%w; pass the whole output of `terraform show -json PLAN`, where PLAN is saved by `terraform plan -out=PLAN`", err)
	}
	return doc, nil
}

func decodePlan(data []byte) (*document, error) {
	data, err := jsonfile.Text(data)
	if err != nil {
		return nil, err
	}
	doc := &document{}
	err = jsonfile.Explain(data, json.Unmarshal(data, doc))
	if err == nil && doc.FormatVersion != "" && (doc.PlannedValues != nil || doc.Changes != nil) {
		return doc, (&tfjson.Plan{FormatVersion: doc.FormatVersion}).Validate()
	}
	if other := recognise(data); other != "" {
		return nil, fmt.Errorf("this is %s, not a plan", other)
	}
	if err == nil {
		err = errors.New("this JSON is not a plan")
	}
	return nil, err
}

// recognise names the JSON files that are passed by mistake.
func recognise(data []byte) string {
	var keys map[string]json.RawMessage
	_ = jsonfile.Decode(bytes.TrimLeft(data, "[ \t\r\n"), &keys) // with no keys, it is none of these
	switch {
	case keys["@level"] != nil:
		return "the log of a Terraform command run with -json"
	case keys["asset_type"] != nil, keys["assetType"] != nil:
		return "a list of assets, which cai2hcl converts"
	case keys["lineage"] != nil, keys["values"] != nil && keys["format_version"] != nil:
		return "a Terraform state"
	}
	return ""
}
