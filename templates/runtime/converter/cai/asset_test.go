package cai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
)

const a, b = `{"name": "a", "asset_type": "T"}`, `{"name": "b", "assetType": "T"}`

func TestReadAssets(t *testing.T) {
	want := []cai.Asset{{Name: "a", Type: "T"}, {Name: "b", Type: "T"}}
	for _, input := range []string{"[" + a + "," + b + "]", a + "\n" + b, "\ufeff" + a + "\r\n\r\n" + b + "\r\n", `{"assets": [` + a + `]} {"assets": [` + b + `]}`} {
		got, err := cai.ReadAssets([]byte(input))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: %v\n%s", input, err, diff)
		}
	}
}

func TestReadAssetsRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"[" + a + ",":                   "cut short",
		a + "\n" + b[:9]:                "line 2, column 10: the JSON is cut short",
		a + "\n" + a + "\n{oops}\n" + b: "line 3, column 2: not valid JSON",
		"[" + a + "] x":                 "not valid JSON",
		"[" + a + ", 3]":                "asset 2: expected a JSON object",
		"[" + a + ", null]":             "asset 2: it lacks a name",
		`{"name": "a", "resource": []}`: "resource cannot be a JSON array",
		`{"format_version": "1.2"}`:     "tfplan2cai",
		`{"nextPageToken": "t"}`:        "more follow",
		"PK\x03\x04":                    "binary plan",
	} {
		if _, err := cai.ReadAssets([]byte(input)); !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(fmt.Sprint(err), "pass a JSON array") {
			t.Errorf("%q gives %v, want %q and advice", input, err, want)
		}
	}
}

func TestListingThatIsCutShort(t *testing.T) {
	const first, last = `{"assets": [` + a + `], "nextPageToken": "t"}`, `{"assets": [` + b + `]}`
	for input, want := range map[string][]bool{
		first:                                    {true},
		first + last:                             {false, false},
		first + `{"readTime": "t"}`:              {false},
		first + `{"next_page_token": "u"}`:       {true},
		"[" + last + "," + first + "," + b + "]": {false, true, false},
	} {
		assets, err := cai.ReadAssets([]byte(input))
		var got []bool
		for _, asset := range assets {
			got = append(got, asset.ListingCut)
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", input, err, diff)
		}
	}
}
