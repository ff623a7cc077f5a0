name: Link
description: Is made from an array, named in a Location header, and read from pages that are arrays.
base_url: links
self_link: links
id_format: links/{{number}}
import_format: ['links/{{number}}']
delete_url: links/{{number}}
identity: [number]
immutable: true
request_wrapper: '[]'
nested_query: {}
paging: {parameter: page}
properties:
  - {name: number, api_name: id, type: Integer, description: Its number., output: true}
  - {name: size, type: Integer, description: Its size.}
