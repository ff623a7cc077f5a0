# Each case is base/ with one mistake, which must be reported as want says. The cases are model-written.
# case_test.go describes the keys.

array-without-item-type:
  want: {file: Shelf.yaml, first: 73, last: 77, word: item_type}
  edits:
    78: |
      -    item_type:
      -      type: NestedObject
      -      properties:
      -        - name: code
      -          type: String
      -          description: Barcode stuck on the bin.
      -          required: true
      -        - name: slots
      -          type: Integer
      -          description: How many parcels fit inside.

bad-async-type:
  want: {file: Shelf.yaml, first: 17, last: 17, word: OpAsnyc}
  edits:
    17: |
      -  type: OpAsync
      +  type: OpAsnyc

bad-update-verb:
  want: {file: Shelf.yaml, first: 7, last: 7, word: PACH}
  edits:
    7: |
      -update_verb: PATCH
      +update_verb: PACH

camel-case-key:
  want: {file: Shelf.yaml, first: 50, last: 50, word: defaultValue}
  edits:
    50: |
      -    default_value: 250
      +    defaultValue: 250

conflicts-unknown-field:
  want: {file: Shelf.yaml, first: 51, last: 55, word: heated}
  edits:
    54: |
      +    conflicts:
      +      - heated

default-and-default-from-api:
  want: {file: Shelf.yaml, first: 47, last: 51, word: default_from_api}
  edits:
    51: |
      +    default_from_api: true

default-not-in-enum:
  want: {file: Shelf.yaml, first: 54, last: 61, word: STEAL}
  edits:
    57: |
      -    default_value: STEEL
      +    default_value: STEAL

duplicate-field:
  want: {file: Shelf.yaml, first: 99, last: 101, word: chilled}
  edits:
    99: |
      +  - name: chilled
      +    type: Boolean
      +    description: An extra field.

duplicate-key:
  want: {file: Shelf.yaml, first: 53, last: 54, word: description}
  edits:
    54: |
      +    description: Whether the shelf is cold.

duplicate-resource-name:
  want: {file: Trolley.yaml, first: 1, last: 1, word: Shelf}
  copy: Trolley.yaml
  file: Trolley.yaml
  edits:
    4: |
      -base_url: projects/{{project}}/sites/{{site}}/shelves
      -self_link: projects/{{project}}/sites/{{site}}/shelves/{{shelf_id}}
      -create_url: projects/{{project}}/sites/{{site}}/shelves?shelfId={{shelf_id}}
      +base_url: projects/{{project}}/sites/{{site}}/trolleys
      +self_link: projects/{{project}}/sites/{{site}}/trolleys/{{shelf_id}}
      +create_url: projects/{{project}}/sites/{{site}}/trolleys?shelfId={{shelf_id}}
    10: |
      -  - projects/{{project}}/sites/{{site}}/shelves/{{shelf_id}}
      +  - projects/{{project}}/sites/{{site}}/trolleys/{{shelf_id}}

empty-list-entry:
  want: {file: Shelf.yaml, first: 99, last: 99, word: properties}
  edits:
    99: |
      +  -

empty-resource-file:
  want: {file: Shelf.yaml}
  empty: true

enum-without-values:
  want: {file: Shelf.yaml, first: 99, last: 101, word: enum_values}
  edits:
    99: |
      +  - name: finish
      +    type: Enum
      +    description: An extra field.

field-name-with-space:
  want: {file: Shelf.yaml, first: 47, last: 50, word: "load limit"}
  edits:
    47: |
      -  - name: loadLimitKg
      +  - name: load limit

import-unknown-placeholder:
  want: {file: Shelf.yaml, first: 9, last: 10, word: rack_id}
  edits:
    10: |
      -  - projects/{{project}}/sites/{{site}}/shelves/{{shelf_id}}
      +  - projects/{{project}}/sites/{{site}}/shelves/{{rack_id}}

invalid-regex:
  want: {file: Shelf.yaml, first: 45, last: 46, word: regex}
  edits:
    46: |
      -      regex: '^[A-Z][0-9]+$'
      +      regex: '^([A-Z][0-9]+$'

missing-dash:
  want: {file: Shelf.yaml, first: 51, last: 53}
  edits:
    51: |
      -  - name: chilled
      +    name: chilled

missing-field-name:
  want: {file: Shelf.yaml, first: 51, last: 52, word: name}
  edits:
    51: |
      -  - name: chilled
      -    type: Boolean
      +  - type: Boolean

missing-product-yaml:
  want: {file: product.yaml, word: product.yaml}
  remove: product.yaml

misspelt-field-key:
  want: {file: Shelf.yaml, first: 40, last: 40, word: requierd}
  edits:
    40: |
      -    required: true
      +    requierd: true

misspelt-product-key:
  want: {file: product.yaml, first: 2, last: 2, word: dispaly_name}
  file: product.yaml
  edits:
    2: |
      -display_name: Depot Storage
      +dispaly_name: Depot Storage

misspelt-type:
  want: {file: Shelf.yaml, first: 38, last: 38, word: Strng}
  edits:
    38: |
      -    type: String
      +    type: Strng

negative-timeout:
  want: {file: Shelf.yaml, first: 12, last: 12, word: insert_minutes}
  edits:
    12: |
      -  insert_minutes: 12
      +  insert_minutes: -12

nested-without-properties:
  want: {file: Shelf.yaml, first: 62, last: 64, word: properties}
  edits:
    65: |
      -    properties:
      -      - name: widthCm
      -        type: Integer
      -        description: Side to side, in centimetres.
      -        required: true
      -      - name: heightCm
      -        type: Integer
      -        description: Floor to top board, in centimetres.

required-and-default:
  want: {file: Shelf.yaml, first: 47, last: 51, word: default_value}
  edits:
    51: |
      +    required: true

required-and-output:
  want: {file: Shelf.yaml, first: 91, last: 95, word: output}
  edits:
    95: |
      +    required: true

reserved-count:
  want: {file: Shelf.yaml, first: 99, last: 101, word: count}
  edits:
    99: |
      +  - name: count
      +    type: Integer
      +    description: An extra field.

reserved-provider:
  want: {file: Shelf.yaml, first: 99, last: 101, word: provider}
  edits:
    99: |
      +  - name: provider
      +    type: String
      +    description: An extra field.

scalar-for-list:
  want: {file: Shelf.yaml, first: 9, last: 9, word: import_format}
  edits:
    9: |
      -import_format:
      -  - projects/{{project}}/sites/{{site}}/shelves/{{shelf_id}}
      +import_format: projects/{{project}}/sites/{{site}}/shelves/{{shelf_id}}

second-document:
  want: {file: Shelf.yaml, first: 95, last: 96}
  edits:
    95: |
      +---

snake-case-collision:
  want: {file: Shelf.yaml, first: 99, last: 101, word: display_name}
  edits:
    99: |
      +  - name: display_name
      +    type: String
      +    description: An extra field.

tab-indent:
  want: {file: Shelf.yaml, first: 51, last: 52}
  edits:
    52: |
      -    type: Boolean
      +	type: Boolean

timeout-with-unit:
  want: {file: Shelf.yaml, first: 12, last: 12, word: "12m"}
  edits:
    12: |
      -  insert_minutes: 12
      +  insert_minutes: 12m

unclosed-quote:
  want: {file: Shelf.yaml, first: 46, last: 46}
  edits:
    46: |
      -      regex: '^[A-Z][0-9]+$'
      +      regex: '^[A-Z][0-9]+$

unknown-field-min-version:
  want: {file: Shelf.yaml, first: 98, last: 98, word: betta}
  edits:
    98: |
      -    min_version: beta
      +    min_version: betta

unquoted-colon:
  want: {file: Shelf.yaml, first: 53, last: 53}
  edits:
    53: |
      -    description: Whether cold air is piped to the shelf.
      +    description: Note: cold air is piped to the shelf.

unquoted-placeholder:
  want: {file: Shelf.yaml, first: 20, last: 20}
  edits:
    20: |
      -    base_url: '{{op_id}}'
      +    base_url: {{op_id}}

url-unknown-placeholder:
  want: {file: Shelf.yaml, first: 6, last: 6, word: shelf_name}
  edits:
    6: |
      -create_url: projects/{{project}}/sites/{{site}}/shelves?shelfId={{shelf_id}}
      +create_url: projects/{{project}}/sites/{{site}}/shelves?shelfId={{shelf_name}}

wrong-indent-deeper:
  want: {file: Shelf.yaml, first: 43, last: 44}
  edits:
    44: |
      -    immutable: true
      +      immutable: true

wrong-indent-shallower:
  want: {file: Shelf.yaml, first: 45, last: 46}
  edits:
    46: |
      -      regex: '^[A-Z][0-9]+$'
      +    regex: '^[A-Z][0-9]+$'
