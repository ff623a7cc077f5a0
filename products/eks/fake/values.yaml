# What EKS asks of a configuration beyond what the definitions say. Only verify reads this file.
Cluster:
  role_arn: {values: ["arn:aws:iam::111122223333:role/cluster", "arn:aws:iam::111122223333:role/other"]}
  version: {values: ["1.33", "1.34"], one_way: true}
  vpc_config.subnet_ids: {values: [subnet-0a1, subnet-0b2, subnet-0c3]}
  vpc_config.public_access_cidrs: {values: [192.0.2.0/24, 198.51.100.0/24]}
  vpc_config.endpoint_public_access:
    with: {vpc_config.endpoint_private_access: true}
  access_config.authentication_mode: {values: [API_AND_CONFIG_MAP, API], one_way: true}
  access_config.bootstrap_cluster_creator_admin_permissions:
    with: {access_config.authentication_mode: API_AND_CONFIG_MAP}
  kubernetes_network_config.service_ipv4_cidr:
    values: [10.100.0.0/16, 172.20.0.0/16]
    with: {kubernetes_network_config.ip_family: ipv4}
  encryption_config: {one_way: true}
  encryption_config.provider.key_arn: {values: ["arn:aws:kms:us-west-2:111122223333:key/secrets"], fixed: true}
  deletion_protection: {skip: A protected cluster cannot be destroyed. The example eks_cluster_guarded turns it on and off.}
  compute_config: &auto_mode {skip: The three switches of Auto Mode move together. The example eks_cluster_auto_mode moves them.}
  storage_config: *auto_mode
  kubernetes_network_config.elastic_load_balancing: *auto_mode
  remote_network_config.remote_node_networks.cidrs: {values: [172.16.0.0/18, 172.18.0.0/18]}
  remote_network_config.remote_pod_networks.cidrs: {values: [172.17.0.0/18, 172.19.0.0/18]}
  outpost_config: {alone: true}
NodeGroup:
  launch_template:
    alone: true
    with: {launch_template.name: nodes}
  launch_template.id: {values: [lt-0a1, lt-0b2]}
  release_version:
    values: [1.33.0-20260101, 1.33.1-20260201]
    alone: true
  version: {values: ["1.33", "1.34"]}
