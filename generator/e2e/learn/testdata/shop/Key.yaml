# An id that follows the name.
name: Key
description: A key.
base_url: keys
self_link: keys/{{number}}
update_verb: PATCH
properties:
  - name: number
    type: String
    description: Its number.
    api_name: id
    output: true
  - name: name
    type: String
    description: Its name.
    required: true
