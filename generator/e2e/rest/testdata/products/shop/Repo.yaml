name: Repo
description: Has an update that differs from its create.
base_url: things
update_calls:
  - {name: update, verb: POST, url: /edit, wrapper: repo, body: {notify: false}, fingerprint: version}
properties:
  - {name: name, type: String, description: A field., required: true, update: {call: update, as: new_name}}
  - {name: size, type: String, description: A field.}
  - {name: template, type: String, description: A field., immutable: true, update: {call: update, send: nothing}}
  - {name: wiki, type: Boolean, description: A field., server_default: true, send_empty_value: true, update: {call: update, after_create: true}}
  - {name: password, type: String, description: A field., write_only: true}
  - {name: branch, type: String, description: A field., update: {call: update, cannot_clear: true}}
