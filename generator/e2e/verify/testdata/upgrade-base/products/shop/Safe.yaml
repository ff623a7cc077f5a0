name: Safe
description: A machine.
base_url: shop/safes
update_verb: PATCH
update_mask: true
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - name: disks
    type: Array
    description: Its disks.
    item_type:
      type: NestedObject
      properties:
        - {name: source, type: String, description: The disk., required: true}
