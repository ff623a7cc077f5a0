name: Deaf
description: Does not read a field, and so cannot see that its removal does nothing.
base_url: keepers
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., ignore_read: true}
