name: WrongCreate
description: Is made by a write to someone else's object.
base_url: widgets
create_url: widgets/bystander
create_verb: PATCH
update_verb: PATCH
async: {actions: []}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: title, type: String, description: Its title., required: true}
