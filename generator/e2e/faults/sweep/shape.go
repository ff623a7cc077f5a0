package sweep

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// password is a secret that faults echo, and that no message may show.
const password = `s3cr"et/é`

// Shape is one kind of resource in testdata.
type Shape struct {
	// Name ends the resource's type.
	Name string
	// Config is the first configuration, and Update and Rename what an edit lays over it.
	Config, Update, Rename Object
	// held lists what the server holds of the shape, by import id.
	held func(*API) map[string]Object
	// occupy gives someone else an object of this name.
	occupy func(a *API, name string)
	// permanent marks an object that is there before a create and after a destroy.
	permanent bool
	// mayBeBlank marks a read to which {} is a true answer.
	mayBeBlank bool
	// inList marks a read to which [] is a true answer.
	inList bool
}

// Shapes lists every shape that the sweep tries.
var Shapes = []Shape{
	member("plain", "plains", true), member("keyed", "keyeds", false), member("numbered", "numbereds", false),
	member("tokened", "tokeneds", false), member("slow", "slows", true), member("job", "jobs", false),
	member("polled", "polleds", false), member("staged", "stageds", false), member("entry", "entries", false),
	member("located", "locateds", false), member("paged", "pageds", false),
	{
		Name: "item", inList: true, Config: Object{"rack": "r", "name": "a", "size": "small", "color": "red"},
		Update: Object{"size": "large"}, Rename: Object{"name": "b"},
		held: func(a *API) map[string]Object {
			held := map[string]Object{}
			for _, item := range a.Objects["racks/r"]["items"].([]any) {
				id := fmt.Sprint("racks/r/", item.(Object)["name"])
				for held[id] != nil {
					id += " again"
				}
				held[id] = item.(Object)
			}
			return held
		},
		occupy: func(a *API, name string) {
			rack := a.Objects["racks/r"]
			rack["items"] = append(rack["items"].([]any), Object{"name": name, "size": "theirs"})
		},
	},
	{
		Name: "setting", Config: Object{"size": "small"}, Update: Object{"size": "large"}, permanent: true,
		held: func(a *API) map[string]Object { return map[string]Object{"setting": a.Objects["setting"]} },
	},
	{
		Name: "plain_iam_member", Config: Object{"plain": "0", "role": "roles/viewer", "member": "user:a@example.com"},
		held: grants(true),
	},
	{
		Name: "plain_iam_binding", Config: Object{"plain": "0", "role": "roles/viewer", "members": []any{"user:a@example.com"}},
		Update: Object{"members": []any{"user:b@example.com"}}, held: grants(false),
	},
	{
		Name: "plain_iam_policy", Config: Object{"plain": "0", "policy_data": policyOf("a")}, Update: Object{"policy_data": policyOf("b")},
		permanent: true,
		held: func(a *API) map[string]Object {
			bindings := Object{"bindings": a.Objects["plains/0:policy"]["bindings"]}
			return map[string]Object{"plains/0": {"policy_data": toJSON(bindings)}}
		},
	},
}

// member describes a resource that is a member of a collection.
func member(name, collection string, renames bool) Shape {
	inList := collection == "entries" || collection == "pageds"
	shape := Shape{
		Name: name, mayBeBlank: inList, inList: inList,
		Config: Object{"size": "small", "color": "red", "password": password},
		Update: Object{"size": "large", "password": password + "2"},
		held: func(a *API) map[string]Object {
			held := maps.Clone(a.Objects)
			maps.DeleteFunc(held, func(path string, _ Object) bool {
				return !strings.HasPrefix(path, collection+"/") || strings.Contains(path, ":")
			})
			return held
		},
	}
	if !styles[collection].serverNames {
		shape.Config["name"] = "a"
		shape.occupy = func(a *API, name string) {
			a.Objects[collection+"/"+name] = Object{"name": name, "size": "theirs", "color": "red", "status": "ACTIVE"}
		}
	}
	if renames {
		shape.Rename = Object{"name": "b", "size": "large"}
	}
	return shape
}

// grants lists a policy's bindings, or each of their members.
func grants(byMember bool) func(*API) map[string]Object {
	return func(a *API) map[string]Object {
		held := map[string]Object{}
		for _, item := range a.Objects["plains/0:policy"]["bindings"].([]any) {
			binding := item.(Object)
			id := "plains/0 " + binding["role"].(string)
			if !byMember {
				held[id] = binding
				continue
			}
			for _, member := range binding["members"].([]any) {
				held[id+" "+member.(string)] = Object{"role": binding["role"], "member": member}
			}
		}
		return held
	}
}

func policyOf(user string) string {
	return toJSON(Object{"bindings": []any{Object{"role": "roles/owner", "members": []any{"user:" + user + "@example.com"}}}})
}

// ShapeNamed returns the shape of that name.
func ShapeNamed(name string) Shape {
	return Shapes[slices.IndexFunc(Shapes, func(s Shape) bool { return s.Name == name })]
}
