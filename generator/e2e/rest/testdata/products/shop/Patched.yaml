name: Patched
description: Has fields that a PATCH clears in each way.
base_url: things
update_verb: PATCH
properties:
  - {name: name, type: String, description: A field., required: true, immutable: true}
  - {name: text, type: String, description: A field., send_empty_value: true}
  - {name: flag, type: Boolean, description: A field., send_empty_value: true}
  - {name: amount, type: Integer, description: A field., send_empty_value: true}
  - {name: words, type: Array, description: A field., item_type: {type: String}, send_empty_value: true}
  - {name: notes, type: KeyValuePairs, description: A field., send_empty_value: true}
  - {name: extra, type: String, description: A field., codec: json, send_empty_value: true}
  - {name: public, type: Boolean, description: A field., server_default: false}
  - {name: owner, type: String, description: A field., nullable: true}
  - name: box
    type: NestedObject
    description: A block.
    properties:
      - {name: label, type: String, description: A field., send_empty_value: true}
      - {name: depth, type: Integer, description: A field., server_default: 0}
      - {name: lid, type: String, description: A field., nullable: true}
      - {name: colour, type: String, description: A field., send_empty_value: true}
