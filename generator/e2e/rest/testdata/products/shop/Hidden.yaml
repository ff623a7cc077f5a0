name: Hidden
description: Is forbidden once it is gone.
base_url: things
read_error_transform: gone_if(403, "no such|not visible")
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: colour, type: String, description: A field., diff_suppress_func: 'ignore_pattern("^#|/$")'}
  - {name: labels, type: Array, description: A field., item_type: {type: String}, read_from: labels.name}
