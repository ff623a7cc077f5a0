package contract_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

func TestRequest(t *testing.T) {
	description, err := discovery.Load(t.Context(), "../../e2e/verify/testdata/shop", "shop-api.json")
	if err != nil {
		t.Fatal(err)
	}
	c := &contract.Contract{API: description, BasePath: "v1/"}
	for request, want := range map[string]string{
		`POST shop/a {"weight":"3","title":null,"notes":{"any":"x"},"rules":[{"weight":1}]}`: "",
		`PATCH shop/a/b?update_mask=box.keep_for,notes.any {}`:                               "",

		`PUT shop/a/b {}`:                          "the API has no method at PUT v1/shop/a/b",
		`POST shop/a/b:retags {}`:                  "the API has no method at POST v1/shop/a/b:retags",
		`DELETE shop/a/b {"name":"b"}`:             "shop.delete takes no body",
		`POST shop/a?id=1 {}`:                      `shop.create has no query parameter "id"`,
		`PATCH shop/a/b?updateMask=box.size {}`:    `box.size: the query parameter updateMask: Item has no field "box.size"`,
		`POST shop/a {"titel":"x"}`:                `titel: Item has no field "titel"; did you mean "title"?`,
		`POST shop/a {"size":"HUGE"}`:              `size: "HUGE" is not one of SMALL, MEDIUM, LARGE`,
		`POST shop/a {"title":3}`:                  "title: 3 is not a string",
		`POST shop/a {"tags":"x"}`:                 `tags: "x" is not an array`,
		`POST shop/a {"notes":{"a":true}}`:         "notes.a: true is not a string",
		`POST shop/a {"rules":[{"weight":1.5}]}`:   "rules.weight: 1.5 is not an integer",
		`POST shop/a {"rules":[{"weight":"one"}]}`: `rules.weight: "one" is not an integer`,
	} {
		parts := strings.SplitN(request, " ", 3)
		address, err := url.Parse(parts[1])
		body, unread := fake.Decode([]byte(parts[2]))
		if err != nil || unread != nil {
			t.Fatalf("%s is not a request", request)
		}
		got := ""
		if violation := c.Request(parts[0], address.Path, address.Query(), body); violation != nil {
			got = violation.Error()
		}
		if got != want {
			t.Errorf("%s gave %q, want %q", request, got, want)
		}
	}
}
