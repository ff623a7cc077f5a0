name: Binding
description: Is in a list, under a key that the server makes.
base_url: bindings
self_link: bindings
id_format: bindings/{{%key}}
delete_url: bindings/{{%key}}
identity: [key]
nested_query: {}
immutable: true
request_wrapper: '[]'
properties:
  - {name: key, type: String, description: A field., output: true}
  - {name: size, type: String, description: A field.}
