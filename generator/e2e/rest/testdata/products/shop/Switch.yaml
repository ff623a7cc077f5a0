name: Switch
description: Has defaults that are not zero.
base_url: things
update_verb: PATCH
send_zeros: true
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: active, type: Boolean, description: A field., server_default: true}
  - {name: limit, type: Integer, description: A field., server_default: 10}
