# What GKE asks of a configuration beyond what the definitions say. Only verify reads this file.
NodePool:
  version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000]}
  autoscaling:
    with: {autoscaling.max_node_count: 10, autoscaling.total_max_node_count: 10}
Cluster:
  initial_node_count: {always: true}
  node_pool: {alone: true, without: [initial_node_count]}
  enable_autopilot: {alone: true}
  remove_default_node_pool: {alone: true}
  node_pool.version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000]}
  node_pool.autoscaling:
    with: {node_pool.autoscaling.max_node_count: 10, node_pool.autoscaling.total_max_node_count: 10}
  min_master_version: {values: [1.35.6-gke.1000, 1.35.7-gke.2000], one_way: true}
  desired_emulated_version: {values: ["1.36", "1.37"], one_way: true}
  enable_k8s_beta_apis: {one_way: true}
  enable_k8s_beta_apis.enabled_apis: {one_way: true}
  enable_l4_ilb_subsetting: {values: [false, true], one_way: true}
  node_version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000]}
  network_policy:
    with: {addons_config.network_policy_config.disabled: false}
  skip_node_pool_refresh: {alone: true}
  node_locations: {values: [us-central1-b, us-central1-c]} # the cluster's own zone is implied
