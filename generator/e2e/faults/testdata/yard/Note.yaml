name: Note
description: Is addressed by a field called id.
base_url: notes
self_link: notes/{{id}}
properties:
  - {name: id, type: String, description: Its number., output: true}
  - {name: size, type: String, description: Text.}
