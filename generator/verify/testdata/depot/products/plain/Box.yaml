name: Box
description: Its product has no description, and a new secret replaces it.
base_url: boxes
immutable: true
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: pin, type: String, description: Its code., required: true, write_only: true, immutable: true}
