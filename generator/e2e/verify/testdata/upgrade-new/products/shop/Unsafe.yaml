name: Unsafe
description: A machine.
base_url: shop/unsafes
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
        - {name: forceAttach, type: Boolean, description: Takes the disk over., immutable: true, default_value: true}
  - name: affinity
    type: NestedObject
    description: The reservations to use.
    immutable: true
    properties:
      - {name: type, type: String, description: Which ones., required: true, immutable: true}
