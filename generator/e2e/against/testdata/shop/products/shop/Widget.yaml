name: Widget
description: A resource with a little of everything.
base_url: widgets
update_verb: PATCH
update_mask: true
idempotency_token: "?requestId"
data_source: true
async:
  operation: {style: standard}
iam_policy:
  method_name_separator: ":"
samples:
  - name: widget_pair
    steps: [{name: widget_pair}, {name: widget_alone}]
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: labels, type: KeyValueLabels, description: Labels.}
  - {name: serial, type: String, description: Its serial number., output: true}
  - {name: size, type: Integer, description: Its size., default_from_api: true}
  - {name: twinOf, type: String, description: Another widget.}
  - name: ports
    type: Array
    description: Its ports.
    is_set: true
    item_type:
      type: NestedObject
      properties:
        - {name: number, type: Integer, description: A number., required: true}
        - {name: speed, type: String, description: A speed., default_from_api: true}
