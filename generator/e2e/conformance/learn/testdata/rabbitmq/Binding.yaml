name: Binding
legacy_name: rabbitmq_binding
description: A route from an exchange to a queue.
base_url: bindings/{{%vhost}}/e/{{%exchange}}/q/{{%queue}}
self_link: bindings/{{%vhost}}/e/{{%exchange}}/q/{{%queue}}/{{%properties_key}}
immutable: true
import_format:
  - bindings/{{%vhost}}/e/{{%exchange}}/q/{{%queue}}/{{%properties_key}}
parameters:
  - name: vhost
    type: String
    description: The virtual host that it is in.
    url_param_only: true
    required: true
    immutable: true
  - name: exchange
    type: String
    description: Where messages come from.
    url_param_only: true
    required: true
    immutable: true
  - name: queue
    type: String
    description: Where they go.
    url_param_only: true
    required: true
    immutable: true
properties:
  - name: routing_key
    type: String
    description: The key that messages must have.
  - name: arguments
    type: String
    codec: json
    state_func: normalize_json
    description: More settings, as a JSON object.
  - name: properties_key
    type: String
    description: What the server calls the binding.
    output: true
