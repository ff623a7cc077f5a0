package model_test

import "testing"

func TestWhatAlwaysExists(t *testing.T) {
	for keys, want := range map[string]bool{
		`self_link: 'things/{{name}}'`:                                                                      false,
		`self_link: 'things/{{name}}', create_verb: PUT`:                                                    false,
		`self_link: 'things/{{name}}', create_url: 'things/{{name}}', delete_verb: POST`:                    false,
		`self_link: 'things/{{name}}', create_verb: PATCH, create_url: 'things/{{name}}?allowMissing=true'`: false,
		`self_link: 'things/{{name}}/policy', create_verb: PUT`:                                             false,
		`self_link: 'things/{{name}}', create_verb: PATCH, check_absent: true`:                              false,
		`self_link: 'things/{{name}}', create_verb: PATCH`:                                                  true,
		`self_link: 'things/{{name}}', create_verb: PUT, exclude_delete: true`:                              true,
		`self_link: 'things/{{name}}', create_verb: PUT, check_absent: false`:                               true,
		`self_link: 'things/{{name}}', create_url: 'things/{{name}}:lock', delete_verb: POST`:               true,
		`self_link: 'things/{{name}}/policy', create_verb: PUT, delete_verb: PUT`:                           true,
		`self_link: 'projects/{{project}}/settings', create_verb: PUT`:                                      true,
	} {
		if r, _ := resolveThing(t, "base_url: things, "+keys+", properties: ["+nameField+"]"); r.Table.AlwaysExists != want {
			t.Errorf("%s: got %v", keys, r.Table.AlwaysExists)
		}
	}
}
