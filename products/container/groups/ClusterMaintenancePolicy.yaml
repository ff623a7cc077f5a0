# yaml-language-server: $schema=../../../docs/tfloom.schema.json
# The cluster's maintenance windows and exclusions. GKE replaces the policy whole.
name: maintenancePolicy
type: NestedObject
description: When GKE may upgrade and maintain the cluster.
update: {call: set_maintenance_policy}
properties:
  - name: dailyMaintenanceWindow
    api_name: window.dailyMaintenanceWindow
    type: NestedObject
    description: A window every day.
    conflicts: [./recurring_window, ./recurring_maintenance_window]
    properties:
      - name: startTime
        type: String
        description: When it opens, as `HH:MM` in UTC.
        required: true
        validation: {regex: "^([01]?[0-9]|2[0-3]):[0-5][0-9]$"}
        diff_suppress_func: same_time
      - name: duration
        type: String
        description: How long it lasts, in ISO 8601 form.
        output: true
  - name: recurringWindow
    api_name: window.recurringWindow
    type: NestedObject
    description: A window that repeats, given by its first occurrence.
    conflicts: [./recurring_maintenance_window]
    properties:
      - name: startTime
        api_name: window.startTime
        type: String
        description: When the first one opens, in RFC 3339 form.
        required: true
        diff_suppress_func: same_time
      - name: endTime
        api_name: window.endTime
        type: String
        description: When the first one closes.
        required: true
        diff_suppress_func: same_time
      - name: recurrence
        type: String
        description: An RFC 5545 rule, such as `FREQ=WEEKLY;BYDAY=SA,SU`.
        required: true
        diff_suppress_func: SameRecurrence
  - name: recurringMaintenanceWindow
    api_name: window.recurringMaintenanceWindow
    type: NestedObject
    description: A window that repeats, given by a time of day and a length.
    properties:
      - name: windowStartTime
        type: NestedObject
        description: When it opens, in UTC.
        required: true
        properties:
          - name: hours
            type: Integer
            description: The hour, from 0 to 23.
            required: true
          - name: minutes
            type: Integer
            description: The minute.
            required: true
          - name: seconds
            type: Integer
            description: The second.
            required: true
      - name: windowDuration
        type: String
        description: How long it lasts, such as `4h` or `14400s`.
        required: true
        custom_expand: in_seconds
        diff_suppress_func: same_duration
      - name: recurrence
        type: String
        description: An RFC 5545 rule, such as `FREQ=WEEKLY;BYDAY=SA,SU`.
        required: true
        diff_suppress_func: SameRecurrence
      - name: delayUntil
        type: NestedObject
        description: The first day on which it may open.
        properties:
          - name: year
            type: Integer
            description: The year.
            required: true
          - name: month
            type: Integer
            description: The month, from 1 to 12.
            required: true
          - name: day
            type: Integer
            description: The day of the month.
            required: true
  - name: maintenanceExclusion
    api_name: window.maintenanceExclusions
    type: Map
    description: Periods in which upgrades are held back.
    key_name: exclusion_name
    value_type:
      type: NestedObject
      properties:
        - name: startTime
          type: String
          description: When the period starts, in RFC 3339 form.
          required: true
          diff_suppress_func: same_time
        - name: endTime
          type: String
          description: When it ends. With `end_time_behavior`, GKE works this out.
          custom_expand: ExclusionEnd
          diff_suppress_func: SameExclusionEnd
        - name: exclusionOptions
          api_name: maintenanceExclusionOptions
          type: NestedObject
          description: What is held back, and for how long.
          properties:
            - name: scope
              type: Enum
              description: The upgrades that may not happen.
              enum_values: [NO_UPGRADES, NO_MINOR_UPGRADES, NO_MINOR_OR_NODE_UPGRADES]
              required: true
              diff_suppress_func: empty_means("NO_UPGRADES")
            - name: endTimeBehavior
              type: Enum
              description: Ends the period when support for the cluster's minor version does.
              enum_values: [UNTIL_END_OF_SUPPORT]
  - name: disruptionBudget
    type: NestedObject
    description: The least time between the control plane's automatic upgrades.
    properties:
      - name: minorVersionDisruptionInterval
        type: String
        description: Between minor versions, in seconds, such as `2592000s`.
        diff_suppress_func: same_duration
      - name: patchVersionDisruptionInterval
        type: String
        description: Between patches, in seconds.
        diff_suppress_func: same_duration
      - name: lastDisruptionTime
        type: String
        description: When the last upgrade was.
        output: true
      - name: lastMinorVersionDisruptionTime
        type: String
        description: When the last one to a new minor version was.
        output: true
