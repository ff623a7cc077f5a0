name: Exchange
legacy_name: rabbitmq_exchange
description: An exchange.
self_link: exchanges/{{%vhost}}/{{%name}}
create_verb: PUT
import_format:
  - exchanges/{{%vhost}}/{{%name}}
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
  - name: type
    type: Enum
    description: How it routes.
    enum_values: [direct, fanout, topic, headers]
  - name: durable
    type: Boolean
    description: Whether it outlasts a restart.
  - name: auto_delete
    type: Boolean
    description: Whether it goes with its last binding.
  - name: internal
    type: Boolean
    description: Whether only other exchanges publish to it.
  - name: arguments
    type: String
    codec: json
    state_func: normalize_json
    description: More settings, as a JSON object.
