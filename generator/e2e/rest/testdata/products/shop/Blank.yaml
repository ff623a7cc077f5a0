name: Blank
description: Reads as nothing once it is gone.
base_url: things
read_error_transform: gone_if_empty
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
