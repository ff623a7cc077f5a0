name: Widget
description: A right definition with a mask and operations.
base_url: shop/widgets
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: state, type: String, description: Its state., output: true}
  - {name: secret, type: String, description: A secret., ignore_read: true}
  - {name: fragile, type: Boolean, description: Whether it breaks.}
  - {name: size, type: Enum, description: Its size., enum_values: [SMALL, MEDIUM, LARGE], server_default: MEDIUM}
  - {name: notes, type: KeyValuePairs, description: Notes., server_keys: [{key: stocked}]}
  - {name: stock, type: KeyValuePairs, description: How many each shop has.}
  - name: tags
    type: Array
    description: Tags.
    unordered_list: true
    server_items: [{value: new}]
    item_type: {type: String}
  - name: box
    type: NestedObject
    description: Its box.
    properties:
      - {name: colour, type: String, description: A colour., diff_suppress_func: ignore_case}
      - {name: keepFor, type: String, description: How long to keep it.}
async:
  operation: {style: standard}
samples:
  - name: widget_basic
    steps: [{name: widget_basic}, {name: widget_boxed}]
