name: Singleton
description: Is the one object of its kind.
base_url: settings
self_link: settings
create_verb: PATCH
update_verb: PATCH
exclude_delete: true
async: {actions: []}
properties:
  - {name: title, type: String, description: Its title., required: true}
