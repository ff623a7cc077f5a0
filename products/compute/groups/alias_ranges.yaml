# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: aliasRanges
type: Array
description: More address ranges that reach the interface.
unordered_list: true
item_type:
  type: NestedObject
  properties:
    - name: ipCidrRange
      type: String
      description: A range in CIDR notation, one address, or only a size such as `/24`, for which the server picks the range.
      required: true
      diff_suppress_func: same_range
    - name: subnetworkRangeName
      type: String
      description: The subnetwork's secondary range to take it from. Left unset, the primary range.
