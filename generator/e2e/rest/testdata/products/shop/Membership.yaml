name: Membership
description: Has a read that only says whether it exists.
base_url: things
immutable: true
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
