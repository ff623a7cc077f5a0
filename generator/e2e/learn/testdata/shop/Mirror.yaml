# Updates that show late.
name: Mirror
description: A mirror.
base_url: mirrors
self_link: mirrors/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: Its name.
    required: true
    immutable: true
  - name: source
    type: String
    description: Its source.
