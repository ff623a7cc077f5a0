name: Keyed
description: Is made by a PUT that overwrites. No write has a body in its answer.
base_url: keyeds
create_verb: PUT
update_verb: PATCH
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: String, description: Changes in place.}
  - {name: color, type: String, description: Cannot change., immutable: true}
  - {name: password, type: String, description: Is never returned., sensitive: true, ignore_read: true}
