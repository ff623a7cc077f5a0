name: WrongUpdate
description: Is changed at someone else's address.
base_url: widgets
update_url: widgets/bystander
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., required: true}
