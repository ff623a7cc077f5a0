name: Remote
description: Is read and deleted by a POST with a body.
base_url: create
self_link: get
delete_url: delete
delete_verb: POST
immutable: true
custom_code:
  pre_read: |-
    with_body('{"name": "{{name}}"}')
  pre_delete: |-
    with_body('{"name": "{{name}}", "serial": {{serial}}}')
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: serial, type: Integer, description: A field., output: true}
