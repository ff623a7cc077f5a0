name: Board
description: Is renamed in place.
base_url: boards
update_verb: PATCH
async: {actions: []}
samples:
  - name: board_renamed
    steps:
      - {name: board, resource_id_vars: {name: old}}
      - {name: board_renamed, resource_id_vars: {name: new}}
properties:
  - {name: name, type: String, description: Its name., required: true, update: {call: rename, as: newName}}
update_calls:
  - {name: rename, verb: PATCH}
