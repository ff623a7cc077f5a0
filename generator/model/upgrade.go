package model

import "fmt"

// Upgrade rewrites state, or an identity, that is of the version From or older.
type Upgrade struct {
	From int
	Hook *Hook
}

// upgrades binds the hooks that bring older state up to schema_version.
func (b *builder) upgrades() (upgrades []Upgrade) {
	def, first := b.def, b.def.SchemaVersion
	if def.StateUpgraders {
		first = def.StateUpgradeBaseVersion
	}
	if hook := b.bind(nil, "migrate_state", def.MigrateState, &def.Source); hook != nil {
		upgrades = append(upgrades, Upgrade{first - 1, hook})
	}
	return append(upgrades, b.upgraders("state_upgraders", "Resource", first, def.SchemaVersion)...)
}

// upgraders binds a hook for each older version, under the name that Magic Modules gives it.
func (b *builder) upgraders(key, prefix string, first, current int) (upgrades []Upgrade) {
	const mostUpgraders = 1000
	if first < 0 || current-first > mostUpgraders {
		b.diags.Errorf(b.def.At(key), "%s would need hooks for the versions %d to %d; versions start at 0, and the limit is %d hooks", key, first, current-1, mostUpgraders)
		return nil
	}
	for version := first; version < current; version++ {
		name := fmt.Sprintf("%s%s%sUpgradeV%d", prefix, b.product.Def.Name, b.resource.Name, version)
		upgrades = append(upgrades, Upgrade{version, b.bind(nil, key, name, &b.def.Source)})
	}
	return upgrades
}
