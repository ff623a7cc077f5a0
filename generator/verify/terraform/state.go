package terraform

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
)

// Instance is one object in state.
type Instance struct {
	Status     string // "tainted", or empty
	Attributes map[string]any
}

// State reads the state file, and returns its objects by address.
func (w *Workspace) State() (map[string]Instance, error) {
	instances := map[string]Instance{}
	data, err := os.ReadFile(filepath.Join(w.Dir, StateFile))
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	if len(data) == 0 {
		return instances, nil
	}
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []struct {
				Instance
				Key json.RawMessage `json:"index_key"`
			}
		}
	}
	err = json.Unmarshal(data, &state)
	for _, r := range state.Resources {
		address := r.Type + "." + r.Name
		if r.Mode == "data" {
			address = "data." + address
		}
		address = strings.TrimPrefix(r.Module+"."+address, ".")
		for _, instance := range r.Instances {
			if instance.Key == nil {
				instances[address] = instance.Instance
			} else {
				instances[address+"["+string(instance.Key)+"]"] = instance.Instance
			}
		}
	}
	return instances, err
}
