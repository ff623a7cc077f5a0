name: WrongDelete
description: Is deleted at someone else's address.
base_url: widgets
delete_url: widgets/bystander?name={{name}}
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., required: true}
