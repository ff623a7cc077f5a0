# An object that is read from a list.
name: Part
description: A part.
base_url: parts
self_link: parts
id_format: parts/{{name}}
update_url: parts/{{name}}
update_verb: PATCH
delete_url: parts/{{name}}
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: note
    type: String
    description: Its note.
