package lifecycle_test

import (
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestCreateLeavesOutWhatNobodyWrote(t *testing.T) {
	for name, c := range map[string]struct {
		protoJSON bool
		config    mapping.Object
		want      string
	}{
		"any API":          {false, nil, `{"name":"a","note":"","tags":[]}`},
		"protobuf's JSON":  {true, nil, `{"name":"a"}`},
		"a written region": {true, mapping.Object{"region": "west"}, `{"name":"a","region":"west"}`},
	} {
		var sent string
		run := served(t, func() string { return sent }, func(_, body string) int { sent = body; return http.StatusOK },
			&mapping.Field{Name: "region", API: "region", Kind: mapping.String, Computed: true, Settings: []string{"region"}, AddressOnly: true},
			&mapping.Field{Name: "note", API: "note", Kind: mapping.String, Default: "", SendEmpty: true},
			&mapping.Field{Name: "tags", API: "tags", Kind: mapping.List, Elem: mapping.String, SendEmpty: true},
		)
		run.Resource.Operation, run.Resource.Product.ProtoJSON = nil, c.protoJSON
		run.Attrs, run.Config = mapping.Object{"name": "a", "region": "west", "note": ""}, c.config
		if err := run.Create(t.Context()); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, sent); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
