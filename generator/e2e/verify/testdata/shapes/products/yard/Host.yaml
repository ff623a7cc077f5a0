name: Host
description: Is made and changed by one PUT, and has a field that only the change sets.
base_url: hosts
create_verb: PUT
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: size, type: Integer, description: Its size.}
  - {name: colour, type: String, description: Its colour., update: {call: update, after_create: true}}
