name: Queue
description: Has JSON text that the server adds keys to.
base_url: things
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: size, type: String, description: A field.}
  - {name: arguments, type: String, description: A field., codec: json, server_keys: [{key: x-type, value: classic}, {prefix: meta.sys}, {key: x-node, reserved: true}]}
