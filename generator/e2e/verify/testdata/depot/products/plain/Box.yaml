name: Box
description: Its product has no description, and a new secret replaces it.
base_url: boxes
create_url: boxes?checked={{checked}}
immutable: true
parameters:
  - {name: checked, type: Boolean, description: No import can learn it., url_param_only: true, default_value: false}
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: pin, type: String, description: Its code., required: true, write_only: true, immutable: true}
