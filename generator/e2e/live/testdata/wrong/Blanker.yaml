name: Blanker
description: Sends only what has changed, to a server that blanks the rest.
base_url: blankers
immutable: true
async: {actions: []}
update_calls:
  - {name: edit, verb: PATCH}
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: title, type: String, description: Its title., update: {call: edit}}
  - {name: owner, type: String, description: Who looks after it., update: {call: edit}}
