package tfplan2cai

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/templates/runtime/converter/jsonfile"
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

	// text is the whole plan, for the few cases that need its prior state.
	text []byte
}

// change is a tfjson.ResourceChange whose values stay raw, to be decoded in parallel and one at a time.
type change struct {
	Address string              `json:"address"`
	Module  string              `json:"module_address"`
	Mode    tfjson.ResourceMode `json:"mode"`
	Type    string              `json:"type"`
	Deposed string              `json:"deposed"`
	Values  struct {
		Actions         tfjson.Actions  `json:"actions"`
		Before          json.RawMessage `json:"before"`
		BeforeSensitive json.RawMessage `json:"before_sensitive"`
		After           json.RawMessage `json:"after"`
		AfterUnknown    json.RawMessage `json:"after_unknown"`
		AfterSensitive  json.RawMessage `json:"after_sensitive"`
	} `json:"change"`

	// hasHiddenKey is true if Address has a placeholder for a sensitive instance key.
	hasHiddenKey bool
}

// planned returns the values that the change leaves, or those of the object that it deletes.
func (c *change) planned() marked {
	v := &c.Values
	if v.Actions.Delete() {
		return c.prior()
	}
	return marked{decode(v.After), decode(v.AfterUnknown), decode(v.AfterSensitive)}
}

func (c *change) prior() marked {
	return marked{value: decode(c.Values.Before), sensitive: decode(c.Values.BeforeSensitive)}
}

// decode reads a part of the plan. An absent part is nil.
func decode(raw json.RawMessage) (v any) {
	if raw != nil {
		_ = jsonfile.Decode(raw, &v) // the whole plan has been read, so this is JSON
	}
	return v
}

// stateModule is a module of the prior state.
type stateModule struct {
	Resources []struct {
		Address   string              `json:"address"`
		Mode      tfjson.ResourceMode `json:"mode"`
		Values    json.RawMessage     `json:"values"`
		Sensitive json.RawMessage     `json:"sensitive_values"`
	} `json:"resources"`
	Children []stateModule `json:"child_modules"`
}

// dataSources returns, by address, the data sources that were read while the plan was made.
func (doc *document) dataSources() map[string]marked {
	var plan struct {
		State struct {
			Values struct {
				Root stateModule `json:"root_module"`
			} `json:"values"`
		} `json:"prior_state"`
	}
	_ = json.Unmarshal(doc.text, &plan) // a part of the wrong shape is skipped, and the rest is read
	sources := map[string]marked{}
	for modules := []stateModule{plan.State.Values.Root}; len(modules) > 0; {
		for _, r := range modules[0].Resources {
			if r.Mode == tfjson.DataResourceMode {
				sources[r.Address] = marked{value: decode(r.Values), sensitive: decode(r.Sensitive)}
			}
		}
		modules = append(modules[1:], modules[0].Children...)
	}
	return sources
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
	doc := &document{text: data}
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
