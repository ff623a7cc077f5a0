package provider

// This file is copied into a generated provider. It writes what the compiled provider declares, in
// the form of the corpus's schemas.json.

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestDump(t *testing.T) {
	all := map[string]any{}
	for name, r := range New("test").Provider.ResourcesMap {
		fields, minutes := map[string]any{}, map[string]float64{}
		dump(fields, "", r)
		if r.Timeouts != nil {
			for action, limit := range map[string]*time.Duration{"create": r.Timeouts.Create, "update": r.Timeouts.Update, "delete": r.Timeouts.Delete} {
				if limit != nil {
					minutes[action] = limit.Minutes()
				}
			}
		}
		all[name] = map[string]any{"fields": fields, "importable": r.Importer != nil, "timeout_minutes": minutes}
	}
	data, err := json.Marshal(all)
	if err == nil {
		err = os.WriteFile("schemas.json", data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func dump(fields map[string]any, prefix string, block *schema.Resource) {
	kind := func(s *schema.Schema) string { return strings.TrimPrefix(s.Type.String(), "Type") }
	for name, s := range block.SchemaMap() {
		field := map[string]any{
			"type": kind(s), "required": s.Required, "optional": s.Optional, "computed": s.Computed, "force_new": s.ForceNew,
			"sensitive": s.Sensitive, "write_only": s.WriteOnly, "deprecated": s.Deprecated != "",
			"min_items": s.MinItems, "max_items": s.MaxItems, "default": s.Default,
		}
		switch elem := s.Elem.(type) {
		case *schema.Resource:
			field["elem"] = "Block"
			dump(fields, prefix+name+".", elem)
		case *schema.Schema:
			field["elem"] = kind(elem)
		}
		fields[prefix+name] = field
	}
}
