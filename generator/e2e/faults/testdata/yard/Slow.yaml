name: Slow
description: Is named by the user, and has operations.
base_url: slows
async:
  operation: {style: standard, base_url: "{{op_id}}"}
update_calls:
  - {name: rename, url: ":rename"}
properties:
  - {name: name, type: String, description: Its name., required: true, update: {call: rename}}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
