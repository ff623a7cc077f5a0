package eks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// describe returns an object as it is, and then finishes its work.
func (c call) describe(key, wrapper string) (fake.Object, *failure) {
	if c.store[key] == nil {
		return nil, notFound(wrapper)
	}
	seen := fake.Clone(c.store[key])
	if finish := c.pending[key]; finish != nil {
		delete(c.pending, key)
		finish()
	}
	return fake.Object{wrapper: seen}, nil
}

// begin starts work that a poll of key finishes, or fails if the API has been told to.
func (c call) begin(key string, succeed func(), fail func(message string)) {
	c.pending[key] = succeed
	if message := c.FailNext; message != "" {
		c.FailNext, c.pending[key] = "", func() { fail(message) }
	}
}

func unhealthy(item fake.Object, status string) func(string) {
	return func(message string) {
		item["status"], item["health"] = status, fake.Object{"issues": []any{fake.Object{"code": "InternalFailure", "message": message}}}
	}
}

// create stores the request's body, with defaults for what it lacks.
func (c call) create(key, wrapper, failed string, defaults fake.Object) fake.Object {
	item := fake.Object{"status": "CREATING", "createdAt": createdAt, "tags": fake.Object{}, "health": fake.Object{"issues": []any{}}}
	maps.Copy(item, defaults)
	maps.Copy(item, c.Body)
	c.store[key] = item
	c.begin(key, func() { item["status"] = "ACTIVE" }, unhealthy(item, failed))
	return fake.Object{wrapper: item}
}

func (c call) remove(key, wrapper, failed string) (fake.Object, *failure) {
	item := c.store[key]
	if item == nil {
		return nil, notFound(wrapper)
	}
	item["status"] = "DELETING"
	c.begin(key, func() {
		maps.DeleteFunc(c.store, func(other string, _ fake.Object) bool { return other == key || strings.HasPrefix(other, key+"/") })
	}, unhealthy(item, failed))
	return fake.Object{wrapper: item}, nil
}

// update tries a change on a copy at once, and makes it when the update is polled. The object is
// ACTIVE again afterwards, whether or not the update has failed.
func (c call) update(key string, change func(item, body fake.Object) *failure) (fake.Object, *failure) {
	item := c.store[key]
	switch {
	case item == nil:
		return nil, notFound("resource")
	case item["status"] != "ACTIVE":
		return nil, inUse("The resource cannot be updated as it is currently not in Active State.")
	}
	if problem := change(fake.Clone(item), c.Body); problem != nil {
		return nil, problem
	}
	c.serial++
	id := fmt.Sprintf("update-%d", c.serial)
	update := fake.Object{"id": id, "status": "InProgress", "errors": []any{}}
	c.store[key+"/updates/"+id], item["status"] = update, "UPDATING"
	c.begin(key+"/updates/"+id, func() {
		_ = change(item, c.Body) // it has passed on the copy
		item["status"], update["status"] = "ACTIVE", "Successful"
	}, func(message string) {
		item["status"], update["status"] = "ACTIVE", "Failed"
		update["errors"] = []any{fake.Object{"errorCode": "Unknown", "errorMessage": message}}
	})
	return fake.Object{"update": update}, nil
}

// members checks an object's keys. In allowed, a required one ends with an exclamation mark.
func members(body fake.Object, allowed ...string) *failure {
	for _, name := range allowed {
		if name, required := strings.CutSuffix(name, "!"); required && body[name] == nil {
			return invalid("%s is required.", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(body)) {
		if !slices.Contains(allowed, name) && !slices.Contains(allowed, name+"!") {
			return invalid("%s is not a member of this request.", name)
		}
	}
	return nil
}
