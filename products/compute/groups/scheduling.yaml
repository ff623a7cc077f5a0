# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: scheduling
type: NestedObject
description: Where the instance runs, and what happens when its host needs it gone.
default_from_api: true
clear_on_removal: true
update:
  - call: set_scheduling
    as: .
    group: scheduling
    unless: {scheduling.node_affinities.key: .+}
  - call: set_tenancy
    as: .
    group: scheduling
    when_set: scheduling.node_affinities
properties:
  - name: onHostMaintenance
    type: Enum
    description: Whether the instance moves or stops when its host is serviced. One with GPUs, or a preemptible one, must stop.
    enum_values: [MIGRATE, TERMINATE]
    default_from_api: true
    clear_on_removal: true
  - name: automaticRestart
    type: Boolean
    description: Restarts the instance when Compute Engine has stopped it. It must be false on a preemptible or Spot instance.
    default_value: true
  - name: preemptible
    type: Boolean
    description: Lets Compute Engine stop the instance at any time, for a lower price.
    default_value: false
    immutable: true
    diff_suppress_func: SpotIsPreemptible
  - name: provisioningModel
    type: Enum
    description: How the instance's capacity is obtained and paid for.
    enum_values: [STANDARD, SPOT, FLEX_START, RESERVATION_BOUND]
    default_from_api: true
    clear_on_removal: true
    server_default: STANDARD
    immutable: true
  - name: instanceTerminationAction
    type: Enum
    description: What happens to an instance that is preempted, or whose time is up.
    enum_values: [STOP, DELETE]
    server_default: STOP
  - name: maxRunDuration
    include: duration
    description: How long the instance runs before `instance_termination_action` is taken.
    immutable: true
  - name: terminationTime
    type: Time
    description: When `instance_termination_action` is taken, in RFC 3339 form.
    immutable: true
    diff_suppress_func: same_time
  - name: onInstanceStopAction
    type: NestedObject
    description: What happens when the instance is stopped because its time is up.
    immutable: true
    properties:
      - name: discardLocalSsd
        type: Boolean
        description: Throws away what is on its scratch disks.
        default_value: false
  - name: nodeAffinities
    type: Array
    description: Rules on the labels of the sole-tenant nodes that the instance may run on.
    is_set: true
    update:
      - call: set_scheduling
        paused: true
        group: scheduling
        unless: {scheduling.node_affinities.key: .+}
      - call: set_tenancy
        paused: true
        group: scheduling
        when_set: scheduling.node_affinities
    item_type:
      type: NestedObject
      properties:
        - name: key
          type: String
          description: The label's key.
          required: true
        - name: operator
          type: Enum
          description: Whether the label must have one of `values`, or none of them.
          enum_values: [IN, NOT_IN]
          required: true
        - name: values
          type: Array
          description: The values to compare with.
          required: true
          is_set: true
          item_type:
            type: String
  - name: minNodeCpus
    type: Integer
    description: The fewest virtual CPUs that the instance takes up on an overcommitted sole-tenant node.
    custom_expand: zero_is_unset
    update:
      - call: set_scheduling
        paused: true
        group: scheduling
        unless: {scheduling.node_affinities.key: .+}
      - call: set_tenancy
        paused: true
        group: scheduling
        when_set: scheduling.node_affinities
  - name: availabilityDomain
    type: Integer
    description: The domain of a spread placement policy to run in, from 1.
    custom_expand: zero_is_unset
  - name: hostErrorTimeoutSeconds
    type: Integer
    description: How long a host may be silent before the instance is restarted or stopped, from 90 to 330 in steps of 30.
    custom_expand: zero_is_unset
  - name: localSsdRecoveryTimeout
    include: duration
    description: How long to try to recover scratch disks after a host error, in whole hours up to 168.
    allow_empty_object: true
    server_default:
      seconds: 3600
    immutable: true
  - name: gracefulShutdown
    type: NestedObject
    description: Gives programs time to finish when the instance is stopped or deleted.
    properties:
      - name: enabled
        type: Boolean
        description: Turns the wait on.
        required: true
      - name: maxDuration
        include: duration
        description: The longest wait.
        properties:
          - name: nanos
            ignore_read: true
  - name: preemptionNoticeDuration
    include: duration
    description: How long before a Spot instance is preempted it is told.
  - name: skipGuestOsShutdown
    type: Boolean
    description: Stops or deletes the instance at once, without letting its system shut down.
    default_value: false
  - name: maintenanceInterval
    type: Enum
    description: How planned work on the host is spread over time.
    enum_values: [AS_NEEDED, PERIODIC, RECURRENT]
    min_version: beta
