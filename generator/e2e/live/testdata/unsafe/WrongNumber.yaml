name: WrongNumber
description: Takes another object's number for its own.
base_url: tickets
self_link: tickets/{{parent}}
update_verb: PATCH
async: {actions: []}
properties:
  - {name: parent, type: Integer, description: The first ticket., output: true}
  - {name: title, type: String, description: Its title., required: true}
