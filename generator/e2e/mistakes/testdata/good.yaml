# Each case is base/ written in an awkward but valid way. The cases are model-written.
# case_test.go describes the keys.

anchors:
  edits:
    58: |
      -    enum_values:
      +    enum_values: &stuff
    62: |
      +  - name: backPanel
      +    type: Enum
      +    description: An extra field.
      +    enum_values: *stuff

crlf:
  line_end: "\r\n"

default-with-quotes:
  edits:
    99: |
      +  - name: motto
      +    type: String
      +    description: An extra field.
      +    default_value: 'say "hi" in C:\depot'

desc-backslash-percent:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Path C:\new\table, 100% full, %s and %d, ${var}.
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Path C:\new\table, 100% full, %s and %d, ${var}.
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Path C:\new\table, 100% full, %s and %d, ${var}.

desc-backticks:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Write `A1` or ``B2`` here.
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Write `A1` or ``B2`` here.
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Write `A1` or ``B2`` here.

desc-braces:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Expands {{site}} and a lone {{ as plain text.
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Expands {{site}} and a lone {{ as plain text.
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Expands {{site}} and a lone {{ as plain text.

desc-double-quotes:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Say "top" or "bottom".
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Say "top" or "bottom".
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Say "top" or "bottom".

desc-non-ascii:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Größe, étagère, 棚, ±5 °C, 📦.
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Größe, étagère, 棚, ±5 °C, 📦.
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Größe, étagère, 棚, ±5 °C, 📦.

desc-pipe:
  edits:
    3: |
      -  One shelf standing in a depot, divided into bins.
      +  Either left | right, or a || b.
    39: |
      -    description: Text printed on the front edge.
      +    description: |
      +      Either left | right, or a || b.
    83: |
      -          description: Barcode stuck on the bin.
      +          description: |
      +            Either left | right, or a || b.

document-marker-and-comments:
  edits:
    1: |
      +# Kept by the depot team.
      +---
    8: |
      -update_mask: true
      +update_mask: true # send only what changed

enum-numeric-default:
  edits:
    99: |
      +  - name: voltage
      +    type: Enum
      +    description: An extra field.
      +    default_value: 123
      +    enum_values: [123, 230]

enum-yaml-words:
  edits:
    99: |
      +  - name: lamp
      +    type: Enum
      +    description: An extra field.
      +    default_value: OFF
      +    enum_values: [ON, OFF, NO, YES, TRUE, 123]

go-keyword-fields:
  edits:
    99: |
      +  - name: type
      +    type: String
      +    description: An extra field.
      +  - name: range
      +    type: String
      +    description: An extra field.
      +  - name: func
      +    type: String
      +    description: An extra field.
      +  - name: map
      +    type: String
      +    description: An extra field.
      +  - name: default
      +    type: String
      +    description: An extra field.
      +  - name: interface
      +    type: String
      +    description: An extra field.

no-final-newline:
  no_final_newline: true

reserved-names-nested:
  edits:
    70: |
      -      - name: heightCm
      +      - name: provider
    85: |
      -        - name: slots
      +        - name: count

utf8-bom:
  prefix: "\uFEFF"

valid-conflicts:
  edits:
    54: |
      +    conflicts:
      +      - heated
    99: |
      +  - name: heated
      +    type: Boolean
      +    description: An extra field.
      +    conflicts:
      +      - chilled

yml-extension:
  copy: Shelf.yml
  remove: Shelf.yaml
