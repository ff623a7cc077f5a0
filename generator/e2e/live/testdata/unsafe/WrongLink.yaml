name: WrongLink
description: Is read, changed and deleted at someone else's address.
base_url: widgets
create_url: widgets?name={{name}}
self_link: widgets/bystander
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., required: true}
