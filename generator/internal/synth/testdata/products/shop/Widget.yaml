name: Widget
description: A widget.
base_url: projects/{{project}}/widgets
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: state, type: String, description: Its state., output: true}
  - {name: size, type: Enum, description: Its size., enum_values: [SIZE_UNSPECIFIED, SMALL, LARGE]}
  - {name: code, type: String, description: A code., conflicts: [port], validation: {regex: '^[A-Z]{2}-\d{3}$'}}
  - {name: port, type: Integer, description: A port., validation: {function: 'int_between(80, 81)'}}
  - {name: user, type: String, description: A user., required_with: [password]}
  - {name: password, type: String, description: A password.}
  - {name: tags, type: Array, description: Tags., min_size: 2, max_size: 3, item_type: {type: String}}
  - name: source
    type: NestedObject
    description: Where it comes from.
    required: true
    properties:
      - {name: url, type: String, description: A URL., exactly_one_of: [source.0.url, source.0.file]}
      - {name: file, type: String, description: A file., exactly_one_of: [source.0.url, source.0.file]}
virtual_fields:
  - {name: protected, type: Boolean, description: Stops a destroy., default_value: true, prevents_delete: true}
