name: Bobbin
description: Is an item of a rack's list, which is written whole.
base_url: projects/{{project}}/racks/{{rack}}
self_link: projects/{{project}}/racks/{{rack}}
id_format: projects/{{project}}/racks/{{rack}}/{{slot}}
mutex: racks/{{rack}}
create_verb: PATCH
update_verb: PATCH
delete_verb: PATCH
identity: [slot]
data_source: true
nested_query: {keys: [contents, bobbins], modify_by_patch: true}
parameters:
  - {name: rack, type: String, description: Its rack., required: true, immutable: true, url_param_only: true}
properties:
  - {name: slot, type: Integer, description: Its place., required: true, immutable: true}
  - {name: color, type: String, description: Text.}
