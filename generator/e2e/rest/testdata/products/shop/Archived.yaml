name: Archived
description: Is still shown once it is deleted.
base_url: things
custom_code:
  decoder: gone_when("status.phase", "archived")
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
