name: Keeper
description: Promises a default on removal, on a server that keeps the value.
base_url: keepers
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: colour, type: String, description: Its colour., default_from_api: true, clear_on_removal: true}
