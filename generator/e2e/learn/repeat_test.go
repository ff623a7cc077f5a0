package learn_test

import (
	"net/http"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

func TestFindsACreateThatAnswersWithAnOldObject(t *testing.T) {
	cases := map[int]struct {
		exit int
		want string
	}{
		http.StatusOK:      {settled, "custom_code: {pre_create: new_only_if(201), decoder: "},
		http.StatusCreated: {hasTodo, "# TODO(learn): A create may be answered with an object that exists"},
	}
	for status, c := range cases {
		t.Run(http.StatusText(status), func(t *testing.T) {
			t.Parallel()
			tickets := shop()["tickets"]
			tickets.repeatStatus = status
			shell := newShell(t, map[string]kind{"tickets": tickets}, map[string]string{"Ticket.yaml": rig.Read(t, "testdata/shop/Ticket.yaml")})
			learn(t, shell, c.exit)
			wantText(t, "the definition", shell.Files(t)[folder+"Ticket.yaml"], c.want)
			wantText(t, "the second report", learn(t, shell, c.exit), "nothing has changed")
		})
	}
}
