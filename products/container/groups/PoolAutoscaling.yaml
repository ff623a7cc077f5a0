# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: autoscaling
type: NestedObject
description: |
  Lets the cluster autoscaler resize the pool. Give limits for each zone or for the whole pool, not
  both.
select: {enabled: true}
update: {call: set_autoscaling, as: desiredNodePoolAutoscaling}
properties:
  - name: minNodeCount
    type: Integer
    description: The fewest nodes in each zone.
    validation: {function: int_at_least(0)}
  - name: maxNodeCount
    type: Integer
    description: The most nodes in each zone.
    validation: {function: int_at_least(0)}
  - name: totalMinNodeCount
    type: Integer
    description: The fewest nodes in the whole pool.
    validation: {function: int_at_least(0)}
  - name: totalMaxNodeCount
    type: Integer
    description: The most nodes in the whole pool.
    validation: {function: int_at_least(0)}
  - name: locationPolicy
    type: Enum
    description: |
      `BALANCED` spreads new nodes evenly over the zones. `ANY` puts them wherever there is capacity.
    enum_values: [BALANCED, ANY]
    default_from_api: true
