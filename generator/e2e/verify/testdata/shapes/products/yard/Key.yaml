name: Key
description: Is named in the body of each request, and has a wrapped update.
base_url: keys/create
self_link: keys/get
read_verb: POST
import_format: ['keys/get/{{name}}']
update_url: keys/update
update_verb: POST
delete_url: keys/delete
delete_verb: POST
update_calls: [{name: update, wrapper: key}]
custom_code:
  pre_read: |-
    with_body('{"name": "{{name}}"}')
  pre_delete: |-
    with_body('{"id": {{number}}}')
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: number, api_name: id, type: Integer, description: Its number., output: true}
  - {name: size, type: Integer, description: Its size.}
