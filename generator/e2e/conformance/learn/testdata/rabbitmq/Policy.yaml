name: Policy
legacy_name: rabbitmq_policy
description: Settings for the queues and exchanges whose names match a pattern.
self_link: policies/{{%vhost}}/{{%name}}
create_verb: PUT
import_format:
  - policies/{{%vhost}}/{{%name}}
parameters:
  - name: vhost
    type: String
    description: The virtual host that it is in.
    url_param_only: true
    required: true
    immutable: true
  - name: name
    type: String
    description: Its name.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: pattern
    type: String
    description: A pattern for the names.
  - name: definition
    type: String
    codec: json
    state_func: normalize_json
    description: The settings, as a JSON object.
  - name: priority
    type: Integer
    description: The policy with the highest one wins.
  - name: apply_to
    api_name: apply-to
    type: Enum
    description: What it is for.
    enum_values: [queues, exchanges, all]
