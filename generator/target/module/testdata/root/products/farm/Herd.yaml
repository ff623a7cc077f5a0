name: Herd
description: A herd.
base_url: barns/{{barn}}/herds
deletion_policy_exclude: true
parameters:
  - {name: barn, type: String, description: The barn., required: true, url_param_only: true}
properties:
  - {name: name, type: String, description: The herd's name., required: true}
  - {name: breed, type: Enum, description: The breed., required: true, immutable: true, enum_values: [JERSEY, ANGUS]}
  - {name: size, type: Integer, description: How many., validation: {function: int_at_least(1)}}
  - {name: brand, type: String, description: The owner's mark., immutable: true, sensitive: true}
  - {name: marks, type: KeyValuePairs, description: Ear tags., immutable: true}
  - name: feed
    type: NestedObject
    description: What they eat.
    properties:
      - {name: grain, type: String, description: Which grain., conflicts: [./hay]}
      - {name: hay, type: Boolean, description: Hay only., immutable: true}
      - {name: organic, type: Boolean, description: Certified., immutable: true, min_version: beta}
  - name: bull
    type: Array
    description: The bulls.
    immutable: true
    max_size: 2
    item_type:
      type: NestedObject
      properties:
        - {name: name, type: String, description: His name., required: true, validation: {regex: '^(a|b)\d'}}
