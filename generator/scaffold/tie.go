package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// This file ties the parameters of a path to the fields that they are.

// The keys that commonly name an object, and those that number it, the likeliest first.
var (
	nameKeys = []string{"name", "username", "login", "slug", "key"}
	idKeys   = []string{"id", "uuid", "uid", "gid"}
)

// loginKeys are the words for what a person logs in with.
var loginKeys = []string{"username", "login", "user"}

// keyLike returns the key of the first wanted single value that an object has, or "". Keys match in
// any case and with or without separators, so variablename finds variable_name.
func keyLike(s *discovery.Schema, wanted ...string) string {
	plain := func(key string) string { return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key)) }
	keys := keysOf(s)
	for _, want := range wanted {
		for _, key := range keys {
			if plain(key) == plain(want) && canBeInPath(s.Properties[key]) {
				return key
			}
		}
	}
	return ""
}

func canBeInPath(s *discovery.Schema) bool {
	return s.Type == discovery.String || s.Type == discovery.Integer || s.Type == discovery.Number
}

// keyLike is the same for either view. The earlier wanted key wins, whichever view has it.
func (v views) keyLike(wanted ...string) string {
	for _, want := range wanted {
		for _, s := range []*discovery.Schema{v.create, v.read} {
			if key := keyLike(s, want); key != "" {
				return key
			}
		}
	}
	return ""
}

// parentKey returns the dotted path at which an object names one of its parents, or "". So {owner}
// may be owner, owner_name or owner.login.
func parentKey(v views, p pathParameter) string {
	name := api.Snake(identifier(p.attribute()))
	if key := v.keyLike(name, name+"_name"); key != "" {
		return key
	}
	for _, key := range keysOf(v.read) {
		inner, wanted := v.read.Properties[key], []string{"login", "username", "slug", "name"}
		if rest, ok := strings.CutPrefix(name, api.Snake(key)+"_"); ok {
			wanted = []string{rest}
		} else if api.Snake(key) != name {
			continue
		}
		if found := keyLike(inner, wanted...); found != "" {
			return key + "." + found
		}
	}
	return ""
}

// ownKey returns the dotted path of the field that the last parameter of the object's path stands
// for, or "".
func (d *resourceDraft) ownKey(parameter string) string {
	// A parameter such as id_or_name takes either. An id survives a rename, but only an answer can give it.
	choices := strings.Split(api.Snake(identifier(parameter)), "_or_")
	if len(choices) > 1 {
		if key := keyLike(d.answer, idKeys...); key != "" {
			return key
		}
		parameter = choices[max(0, slices.IndexFunc(choices, func(choice string) bool { return !isIDWord(choice) }))]
	}

	snake := api.Snake(identifier(parameter))
	numbered := d.parameterType(d.read) == discovery.Integer || d.parameterType(d.remove) == discovery.Integer
	// Google's flat paths have {topicsId} even where the value is a name.
	isID := numbered || isIDWord(snake) && parameter != lastWord(d.own)+"Id"
	if key := d.spelledOut(snake, isID); key != "" {
		return key
	}
	if !isID {
		if key := d.namingKey(snake); key != "" {
			return key
		}
	}
	if d.createsInPlace() && !isID {
		return ""
	}
	noun, kind := nounOf(d.own), api.Snake(d.object.Name)
	wanted := slices.Concat(idKeys[:1], []string{noun + "_id"}, idKeys[1:], []string{lastPart(kind) + "_id"})
	if snake == "index" {
		wanted = append([]string{"number"}, wanted...)
	}
	if key := d.views.keyLike(wanted...); key != "" || numbered {
		return key
	}
	return d.namingKey(snake) // an object with no id goes by its name, whatever the parameter is called
}

func lastPart(snake string) string { return snake[strings.LastIndexByte(snake, '_')+1:] }

func isIDWord(snake string) bool { return slices.Contains(idKeys, lastPart(snake)) }

// spelledOut finds the field that a parameter names, whole or without the object's kind before it.
func (d *resourceDraft) spelledOut(parameter string, isID bool) string {
	noun := nounOf(d.own)
	if parameter == noun && !isID && d.views.keyLike("name") != "" {
		return d.namingKey(parameter) // addresses/{address} takes the name, not the property called address
	}
	wanted := []string{parameter, strings.TrimPrefix(parameter, noun), lastPart(parameter)}
	for _, want := range wanted {
		// A create may call name by its longer name.
		key := d.views.keyLike(want)
		if longer := keyLike(d.views.create, noun+want); key != "" && longer != "" && !isID && keyLike(d.views.create, want) == "" {
			return longer
		}
		if key != "" {
			return key
		}
	}
	// Some APIs keep the name in a block, such as metadata.
	for _, key := range keysOf(d.views.create) {
		if found := keyLike(d.views.create.Properties[key], parameter); found != "" && strings.HasPrefix(key, "meta") {
			return key + "." + found
		}
	}
	return ""
}

// namingKey finds the field that names the object. One that a create sets comes first.
func (d *resourceDraft) namingKey(parameter string) string {
	sent, read := d.views.create, d.views.read
	required := &discovery.Schema{Properties: map[string]*discovery.Schema{}}
	for key, s := range sent.Properties {
		if s.Required {
			required.Properties[key] = s
		}
	}
	wanted := slices.Concat(nameKeys[:1], []string{parameter + "_name", nounOf(d.own) + "_name"}, nameKeys[1:])
	if slices.Contains(loginKeys, parameter) {
		wanted = slices.Concat(loginKeys, wanted) // a person's name is not what they log in with
	}
	if key := cmp.Or(keyLike(required, wanted...), keyLike(sent, wanted...)); key != "" {
		return key
	}
	if key := keyLike(read, wanted...); key != "" {
		// A create may take new_branch_name for name. A key that is read too, such as display_name, is another field.
		if longer := soleNameKey(required); longer != "" && read.Properties[longer] == nil && strings.Contains(api.Snake(longer), nounOf(d.own)) {
			return longer
		}
		return key
	}
	if slices.Contains([]string{"name", nounOf(d.own)}, parameter) {
		return cmp.Or(soleNameKey(sent), soleNameKey(read))
	}
	return ""
}

// soleNameKey returns an object's key that ends in _name, if only one that is still in use does.
func soleNameKey(object *discovery.Schema) string {
	keys := slices.DeleteFunc(keysOf(object), func(key string) bool {
		s := object.Properties[key]
		outdated := s.Deprecated || strings.HasPrefix(strings.ToLower(s.Description), "deprecated")
		return outdated || !strings.HasSuffix(api.Snake(key), "_name") || s.Type != discovery.String
	})
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}
