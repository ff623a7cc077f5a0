name: Loom
description: Has a field of every type, and waits on operations.
base_url: projects/{{project}}/locations/{{location}}/looms
self_link: projects/{{project}}/locations/{{location}}/looms/{{loom_id}}
create_url: projects/{{project}}/locations/{{location}}/looms?id={{loom_id}}
import_format: ['projects/{{project}}/locations/{{location}}/looms/{{loom_id}}']
update_verb: PATCH
update_mask: true
autogen_async: true
async:
  operation: {base_url: '{{op_id}}'}
data_source: true
generate_list_resource: true
list_filter: state=ACTIVE
iam_policy:
  parent_resource_attribute: loom_id
  method_name_separator: ':'
  iam_conditions_request_type: QUERY_PARAM_NESTED
parameters:
  - {name: location, type: String, description: Where it is., required: true, immutable: true, url_param_only: true}
  - {name: loomId, type: String, description: Its name., required: true, immutable: true, url_param_only: true}
virtual_fields:
  - {name: note, type: String, description: Stays in state., default_value: none}
properties:
  - {name: name, type: String, description: Its path., output: true}
  - {name: title, api_name: displayName, type: String, description: Text.}
  - {name: serviced, type: Time, description: A time.}
  - {name: powered, type: Boolean, description: A flag that is sent when false., send_empty_value: true}
  - {name: picks, type: Integer, description: A 64-bit number.}
  - {name: tension, type: Double, description: A fraction.}
  - {name: weave, type: Enum, description: A choice., enum_values: [PLAIN, TWILL], default_value: PLAIN}
  - {name: frame, type: String, description: Cannot change., immutable: true}
  - {name: maker, type: String, description: The server has a default., default_from_api: true}
  - {name: hint, type: String, description: Is never returned., ignore_read: true}
  - {name: password, type: String, description: A secret., write_only: true, ignore_read: true}
  - {name: twin, type: ResourceRef, resource: Loom, imports: name, description: Another loom.}
  - {name: labels, type: KeyValueLabels, description: Labels.}
  - {name: annotations, type: KeyValueAnnotations, description: Annotations.}
  - {name: settings, type: KeyValuePairs, description: A plain map.}
  - {name: colors, type: Array, is_set: true, item_type: {type: String}, description: A set.}
  - {name: widths, type: Array, item_type: {type: Integer}, description: A list.}
  - name: pattern
    type: String
    description: JSON text.
    custom_expand: templates/terraform/custom_expand/json_schema.tmpl
    custom_flatten: templates/terraform/custom_flatten/json_schema.tmpl
    state_func: 'func(v interface{}) string { s, _ := structure.NormalizeJsonString(v); return s }'
    validation: {function: validation.StringIsJSON}
  - name: motor
    type: NestedObject
    description: A block.
    update_mask_fields: [motor.speed, motor.brake]
    properties:
      - {name: speed, type: Integer, description: A number.}
      - {name: brake, type: NestedObject, description: Means something when empty., allow_empty_object: true, send_empty_value: true, properties: []}
  - name: shafts
    type: Array
    description: Blocks.
    item_type:
      type: NestedObject
      properties:
        - {name: height, type: Integer, description: A number., required: true}
  - name: pedals
    type: Map
    description: Named blocks.
    key_name: side
    value_type:
      name: pedal
      type: NestedObject
      properties:
        - {name: force, type: Integer, description: A number.}
  - name: spec
    type: NestedObject
    description: Is flattened.
    flatten_object: true
    properties:
      - {name: length, type: Integer, description: A number.}
      - {name: depth, type: Integer, description: Another.}
  - {name: etag, type: Fingerprint, description: Changes with each write.}
  - name: owner
    type: String
    description: Has a request of its own.
    update_url: projects/{{project}}/locations/{{location}}/looms/{{loom_id}}:setOwner
    update_verb: POST
    fingerprint_name: etag
