name: Till
description: A till.
min_version: beta
base_url: tills
immutable: true
exclude_delete: true
exclude_import: true
custom_code: {encoder: templates/terraform/encoders/till.go.tmpl}
samples:
  - {name: till_basic}
  - {name: till_without_a_file}
properties:
  - {name: name, type: String, description: The till's name., required: true}
