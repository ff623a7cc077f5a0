name: Shed
description: Has the fields whose plans can break Terraform's rules.
base_url: sheds
self_link: sheds/{{name}}
update_verb: PUT
data_source: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: color, type: String, description: The server picks one., default_from_api: true, clear_on_removal: true}
  - {name: heated, type: Boolean, description: The server leaves it out., default_from_api: true, clear_on_removal: true}
  - {name: signs, type: KeyValuePairs, description: What its signs say.}
  - {name: greeting, type: String, description: One of the signs., entry_of: {field: signs, key: greeting}}
  - name: doors
    type: Array
    description: Its doors.
    item_type:
      type: NestedObject
      properties:
        - {name: side, type: String, description: Where it is., required: true}
        - {name: color, type: String, description: The server picks one., default_from_api: true, clear_on_removal: true}
  - name: roof
    type: NestedObject
    description: Its roof.
    server_default: {flat: false}
    properties:
      - {name: flat, type: Boolean, description: Whether it is flat., required: true}
      - {name: color, type: String, description: The server picks one., default_from_api: true}
      - name: gutter
        type: NestedObject
        description: Its gutter.
        default_from_api: true
        clear_on_removal: true
        properties:
          - {name: width, type: Integer, description: A number.}
