name: Page
description: Is updated from the object as just read.
base_url: things
update_calls:
  - {name: update, from_current: true}
properties:
  - {name: name, type: String, description: A field., required: true, update: {call: update}}
  - {name: size, type: String, description: A field.}
  - {name: notes, type: KeyValuePairs, description: A field.}
  - {name: template, type: String, description: A field., immutable: true, update: {call: update, send: nothing}}
