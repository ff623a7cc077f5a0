name: Adopter
description: Has a create that answers with an object which was there.
base_url: tickets
create_url: adoptions
self_link: tickets/{{number}}
update_verb: PATCH
async: {actions: []}
properties:
  - {name: number, type: Integer, description: Its number., output: true}
  - {name: title, type: String, description: Its title., required: true}
