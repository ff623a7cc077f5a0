name: GlobalParameter
legacy_name: rabbitmq_global_parameter
description: A setting of the whole cluster.
self_link: global-parameters/{{%name}}
create_verb: PUT
import_format:
  - global-parameters/{{%name}}
parameters:
  - name: name
    type: String
    description: Its name.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: value
    type: String
    codec: json
    state_func: normalize_json
    description: Its value, as JSON.
