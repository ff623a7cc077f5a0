package contract_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

func TestEachMistakeIsFoundAtItsLine(t *testing.T) {
	const depot = "../../e2e/verify/testdata/depot"
	description, err := discovery.Load(t.Context(), depot, "depot-api.yaml")
	rig.Must(t, err)
	c := &contract.Contract{API: description, BasePath: "v1/"}
	for _, m := range []struct{ resource, right, wrong, want string }{
		{"Crate", "Crate", "Crate", ""},
		{"Crate", "wrapper: data", "wrapper: crate", `5: the API has the object under "data"; set response_wrapper to that`},
		{"Crate", "response_wrapper: data", "#", `1: the API has the object under "data"; set response_wrapper to that`},
		{"Crate", "update_verb: PATCH", "update_verb: PATCH\nrequest_wrapper: crate", `5: the API has the object at the top of the body`},
		{"Crate", "jobs/{{op_id}}", "tasks/{{op_id}}", "8: after /crates POST, https://depot.example.com/v1/tasks/op-1 is polled"},
		{"Crate", "id: id", "id: problem", `9: the API's Job is not polled by "problem"`},
		{"Crate", "status: state", "status: status", "10: the wait is for status, which the API's Job lacks; it ends when state is succeeded"},
		{"Crate", "[succeeded]", "[DONE]", "11: the wait is for state to be DONE, and the operation ends when state is succeeded"},
		{"Crate", "[succeeded]", "[succeeded, queued]", `11: an operation does not end as "queued"`},
		{"Crate", "failed: [failed]", "#", `7: an operation may end as "failed", and the wait would go on`},
		{"Crate", "async:", "async:\n  actions: [create, update]", "7: /crates/{name} DELETE answers with an operation, and nothing waits for it"},
		{"Crate", "name: shelf,", "name: shelves,", `18: the API's Item has no field "shelves"`},
		{"Crate", "type: Integer", "type: Boolean", "17: the API's serial is an integer"},
		{"Crate", "update_verb: PATCH", "update_verb: PATCH\nupdate_mask: true", `5: /crates/{name} PATCH has no query parameter "updateMask"`},
		{"Crate", "url: crates", "url: crates\ncreate_url: crates?id={{name}}", `4: /crates POST has no query parameter "id"`},
		{"Pallet", "Pallet", "Pallet", ""},
		{"Pallet", "id: job", "id: jobs", `9: /pallets POST answers with no "jobs" to poll by; did you mean "job"?`},
		{"Pallet", "jobs/{{op_id}}", "tasks/{{op_id}}", "8: the API has no method at GET v1/tasks/{{op_id}}"},
		{"Pallet", "status: state", "status: stage", `10: the wait is for stage, which the API's Job lacks; did you mean "state"?`},
		{"Pallet", "[succeeded]", "[done]", `11: an operation does not end as "done"`},
	} {
		root := t.TempDir()
		rig.Must(t, os.CopyFS(root, os.DirFS(depot)))
		rig.Replace(t, root, "products/depot/"+m.resource+".yaml", m.right, m.wrong)
		session := rig.Open(t, generator.Options{Options: api.Options{Root: root}, Resource: m.resource})
		r := slices.Collect(session.Model(session.Downstreams[0]).Resources())[0]
		var got []string
		for _, p := range c.Review(r).Problems {
			got = append(got, fmt.Sprintf("%d: %s", p.Pos.Line, p.Message))
		}
		if len(got) != min(len(m.want), 1) || !strings.HasPrefix(strings.Join(got, ""), m.want) {
			t.Errorf("%s with %q gave %q, want %q", m.resource, m.wrong, got, m.want)
		}
	}
}
