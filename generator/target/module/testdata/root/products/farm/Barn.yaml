name: Barn
description: A barn.
base_url: barns
deletion_policy_exclude: true
properties:
  - {name: name, type: String, description: The barn's name., required: true}
  - {name: version, type: String, description: 'Costs ${var.x} or $${var.x} | %{ if <b>bold</b> "now" \n'}
  - {name: doorCode, type: String, description: Opens the door., sensitive: true, write_only: true}
  - name: fence
    type: NestedObject
    description: The fence.
    properties:
      - {name: closed, type: Boolean, description: Keeps others out.}
      - {name: height, type: Integer, description: In metres., required: true, validation: {function: 'int_between(1, 3)'}}
  - {name: address, type: String, description: Where it is., output: true}
