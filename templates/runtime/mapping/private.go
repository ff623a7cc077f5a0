package mapping

import "slices"

// PrivateState is what a provider remembers about an object besides its attributes. Terraform keeps it in
// the resource's private state. The zero value suits state that another provider wrote.
type PrivateState struct {
	// Imported is true from an import until the first apply.
	Imported bool `json:"imported,omitempty"`
	// Created is true if this provider made the object, and so has seen all of its drift.
	Created bool `json:"created,omitempty"`
	// Applied is true once Written is known.
	Applied bool `json:"applied,omitempty"`
	// Written has the addresses that an apply has set and the configuration has had since, for fields that care.
	Written []string `json:"written,omitempty"`
	// Writing carries the next Written from plan to apply.
	Writing []string `json:"writing,omitempty"`
	// Hidden has, by address, what the server holds and state leaves out.
	Hidden Object `json:"hidden,omitempty"`
	// Live has, by address, the server's value of each server-owned or create-only field.
	Live Object `json:"live,omitempty"`
	// Drifted has, by address, what a field held before the server changed it.
	Drifted Object `json:"drifted,omitempty"`
	// Operation is the response to a create whose wait was cut short.
	Operation Object `json:"operation,omitempty"`
	// Failed is true if that create then failed, so that the object must be replaced.
	Failed bool `json:"failed,omitempty"`
	// Renaming has the new values of the address, after a rename whose outcome is not known.
	Renaming Object `json:"renaming,omitempty"`
	// Unreturned has the paths of the outputs that a write has shown and reads leave out.
	Unreturned []string `json:"unreturned,omitempty"`
}

// Wrote reports whether the configuration set an address at the last apply.
func (p *PrivateState) Wrote(address string) bool { return slices.Contains(p.Written, address) }

// Commit records that the planned configuration has been applied.
func (p *PrivateState) Commit() {
	p.Imported, p.Applied, p.Renaming = false, true, nil
	p.Written, p.Writing = p.Writing, nil
}
