name: Cart
description: |
  A cart: "full" of {{things}}, at <address>.

  ---
  ```
  left open
references:
  api: https://shop.example.com/carts
  guides: {'Carts [1]': 'https://shop.example.com/guide (1)'}
docs:
  warning: Carts cost money.
  optional_properties: More may follow.
base_url: projects/{{project}}/carts
update_verb: PATCH
update_mask: true
data_source: true
generate_list_resource: true
iam_policy: {method_name_separator: ":", parent_resource_attribute: cart, iam_conditions_request_type: QUERY_PARAM_NESTED}
timeouts: {insert_minutes: 120, update_minutes: 30}
properties:
  - name: name
    type: String
    description: The cart's name.
    required: true
    immutable: true
    validation: {regex: '^[a-z-]+$|`'}
  - {name: size, type: Enum, description: How large., enum_values: [SMALL, LARGE], default_value: SMALL}
  - {name: note, type: String, default_value: '${not.a.reference}', description: "---", deprecation_message: Use `labels`.}
  - {name: labels, type: KeyValueLabels, description: Labels.}
  - {name: pin, type: String, description: The code., sensitive: true, ignore_read: true, conflicts: [wheels.0.brake.0.mode]}
  - {name: seats, type: Integer, description: How many., default_from_api: true, server_owned: {when_set: wheels}, validation: {function: 'int_between(1, 9)'}}
  - {name: glow, type: Boolean, description: Glows., min_version: beta}
  - name: tags
    type: KeyValuePairs
    description: Tags.
    server_keys: [{prefix: shop-, reserved: true}, {key: kind, value: cart}]
  - name: item
    type: Array
    description: |
      What is in it:
      * one
      * another
    max_size: 5
    keyed_by: [key]
    server_items: [{value: {key: bag}, when: {size: LARGE}}]
    item_type:
      type: NestedObject
      properties:
        - {name: key, type: String, description: The item., required: true}
        - name: brake
          type: NestedObject
          description: Has the same name as another block.
          properties: [{name: worn, type: Boolean, description: Is worn., output: true}]
  - name: wheels
    type: NestedObject
    description: Wheels.
    immutable: true
    server_default: {brake: {mode: 'OFF'}}
    properties:
      - name: brake
        type: NestedObject
        description: The brake.
        properties: [{name: mode, type: String, description: Its mode.}]
  - {name: createTime, type: Time, description: When it was made., output: true}
