# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: networkInterface
api_name: networkInterfaces
type: Array
description: The instance's connections to networks, in the order that the guest sees them.
required: true
allow_empty_object: true
item_type:
  type: NestedObject
  properties:
    - name: name
      type: String
      description: The interface's name, such as `nic0`.
      output: true
    - name: network
      type: String
      description: The name, path or URL of the network. Left unset, that of `subnetwork`.
      default_from_api: true
      changes_with: [subnetwork]
      link: projects/{{project}}/global/networks
      custom_flatten: link_v1
      update:
        call: update_interface
        group: attachment
        paused: true
    - name: subnetwork
      type: String
      description: The name, path or URL of the subnetwork. A network in automatic mode needs none.
      default_from_api: true
      changes_with: [network]
      custom_expand: SubnetworkPath
      custom_flatten: link_v1
      diff_suppress_func: SameSubnetwork
      update:
        call: update_interface
        group: attachment
        paused: true
    - name: subnetworkProject
      api_name: subnetwork
      type: String
      description: The project that holds `subnetwork`, where that is a bare name. Left unset, the provider's, or the instance's if only that has it.
      default_from_api: true
      changes_with: [network, subnetwork]
      ignore_write: true
      custom_flatten: ProjectOf
      diff_suppress_func: SameSubnetworkProject
      update:
        call: update_interface
        send: nothing
        only_with: [subnetwork]
    - name: networkIp
      api_name: networkIP
      type: String
      description: The private IPv4 address. Left unset, the server picks one.
      default_from_api: true
      changes_with: [network, subnetwork]
      update:
        call: update_interface
        group: attachment
        only_with: [network, subnetwork]
    - name: networkAttachment
      type: String
      description: The name, path or URL of a Private Service Connect network attachment to connect through.
      default_from_api: true
      link: projects/{{project}}/regions/{{region}}/networkAttachments
      custom_flatten: RelativePath
      diff_suppress_func: same_link_or_name
    - name: nicType
      type: Enum
      description: The kind of virtual network card.
      enum_values: [GVNIC, VIRTIO_NET, IDPF, MRDMA, IRDMA]
    - name: queueCount
      type: Integer
      description: The number of queues for receiving, and for sending.
      custom_expand: zero_is_unset
    - name: vlan
      type: Integer
      description: The VLAN tag, which makes this a dynamic interface on top of another.
      validation:
        function: int_between(2, 255)
    - name: parentNicName
      type: String
      description: The interface that a dynamic interface is on.
      output: true
    - name: macAddress
      type: String
      description: The hardware address.
      output: true
      min_version: beta
    - name: stackType
      type: Enum
      description: The versions of IP that the interface has addresses for.
      enum_values: [IPV4_ONLY, IPV4_IPV6, IPV6_ONLY]
      default_from_api: true
      clear_on_removal: true
      server_default: IPV4_ONLY
      update:
        call: update_interface
    - name: igmpQuery
      type: Enum
      description: Whether the interface receives queries about its multicast groups.
      enum_values: [IGMP_QUERY_V2, IGMP_QUERY_DISABLED]
      default_from_api: true
      clear_on_removal: true
      server_default: IGMP_QUERY_DISABLED
      custom_flatten: EmptyIfAbsent
      update:
        call: update_interface
    - name: ipv6Address
      type: String
      description: The private IPv6 address. Left unset, the server picks one if the subnetwork has private IPv6.
      default_from_api: true
      changes_with: [network, subnetwork, stack_type]
      diff_suppress_func: same_range
      update:
        call: update_interface
    - name: internalIpv6PrefixLength
      type: Integer
      description: The prefix length of the private IPv6 range.
      default_from_api: true
      changes_with: [network, subnetwork, stack_type]
      update:
        call: update_interface
    - name: ipv6AccessType
      type: String
      description: "Where the IPv6 address can be reached from: `EXTERNAL` or `INTERNAL`."
      output: true
      changes_with: [network, subnetwork, stack_type, ipv6_access_config]
    # The API refuses to add and remove ranges at once, so those that go are taken off first.
    - name: aliasIpRange
      include: alias_ranges
      api_name: aliasIpRanges
      description: More IPv4 ranges that reach the interface.
      update:
        - call: trim_interface
          send: kept
        - call: update_interface
    - name: aliasIpv6Range
      include: alias_ranges
      api_name: aliasIpv6Ranges
      description: More IPv6 ranges that reach the interface.
      update:
        - call: trim_interface
          send: kept
        - call: update_interface
    # An access config is changed by deleting and adding it, which also drops its security policy.
    - name: accessConfig
      api_name: accessConfigs
      type: Array
      description: Gives the interface a public IPv4 address. An empty block asks for a temporary one.
      allow_empty_object: true
      update:
        - call: delete_access_config
          send: nothing
        - call: add_access_config
          as: .
          each: true
        - call: set_security_policy
          send: nothing
          group: policy
          when_set: security_policy
      item_type:
        type: NestedObject
        properties:
          - name: natIp
            api_name: natIP
            type: String
            description: A reserved address. Left unset, the server picks one, which changes when the instance stops.
            default_from_api: true
            clear_on_removal: true
            changes_with: [network_tier, public_ptr_domain_name]
          - name: networkTier
            type: Enum
            description: How traffic travels to and from the internet. Left unset, the project's default.
            enum_values: [PREMIUM, STANDARD, FIXED_STANDARD, STANDARD_OVERRIDES_FIXED_STANDARD]
            default_from_api: true
            clear_on_removal: true
          - name: publicPtrDomainName
            type: String
            description: The name that a reverse DNS lookup of the address gives.
          - name: securityPolicy
            type: String
            description: The network edge security policy that guards the address.
            output: true
    - name: ipv6AccessConfig
      api_name: ipv6AccessConfigs
      type: Array
      description: Gives the interface a public IPv6 range.
      default_from_api: true
      clear_on_removal: true
      # The second route lets a block come and go although fields in it are immutable.
      update:
        - call: update_interface
        - call: update_interface
          send: nothing
      item_type:
        type: NestedObject
        properties:
          - name: networkTier
            type: Enum
            description: How traffic travels to and from the internet.
            enum_values: [PREMIUM, STANDARD]
            required: true
          - name: name
            type: String
            description: The access config's name.
            default_from_api: true
            immutable: true
          - name: externalIpv6
            type: String
            description: The first address of a reserved range. Left unset, the server picks one.
            default_from_api: true
            immutable: true
            diff_suppress_func: same_range
          - name: externalIpv6PrefixLength
            type: String
            description: The range's prefix length.
            default_from_api: true
            immutable: true
            custom_expand: parse_json
            validation:
              regex: ^([1-9][0-9]{0,2})?$
          - name: publicPtrDomainName
            type: String
            description: The name that a reverse DNS lookup of the first address gives.
          - name: securityPolicy
            type: String
            description: The network edge security policy that guards the range.
            output: true
    - name: securityPolicy
      api_name: accessConfigs.securityPolicy
      type: String
      description: The name, path or URL of a network edge security policy for the public addresses. It needs an `access_config` or an `ipv6_access_config`.
      ignore_write: true
      custom_flatten: PolicyOfAnyAddress
      link: projects/{{project}}/regions/{{region}}/securityPolicies
      update:
        call: set_security_policy
        as: securityPolicy
        group: policy
        after_create: true
