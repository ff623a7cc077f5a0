name: Lamp
description: Is a lone object in a rack, with requests of its own.
base_url: projects/{{project}}/racks/{{rack}}
self_link: projects/{{project}}/racks/{{rack}}
create_url: projects/{{project}}/racks/{{rack}}:setLamp
delete_url: projects/{{project}}/racks/{{rack}}:setLamp
id_format: projects/{{project}}/racks/{{rack}}/{{name}}
immutable: true
delete_verb: POST
nested_query: {keys: [lamp]}
parameters:
  - {name: rack, type: String, description: Its rack., required: true, url_param_only: true}
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: watts, type: Integer, description: A number.}
