# A rename, and an empty answer that means gone.
name: Note
description: A note.
base_url: notes
self_link: notes/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
  - name: text
    type: String
    description: Its text.
