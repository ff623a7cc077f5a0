resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::111122223333:role/cluster"
  tags     = { team = "web" }

  vpc_config {
    subnet_ids = ["subnet-0a1", "subnet-0b2"]
  }
}

resource "aws_eks_cluster" "outpost" {
  name     = "outpost"
  role_arn = "arn:aws:iam::111122223333:role/cluster"

  outpost_config {
    control_plane_instance_type = "m5.large"
    outpost_arns                = ["arn:aws:outposts:us-west-2:111122223333:outpost/op-0a1"]
  }

  vpc_config {
    subnet_ids = ["subnet-0a1"]
  }
}

resource "aws_eks_node_group" "plain" {
  cluster_name           = aws_eks_cluster.main.name
  node_group_name_prefix = "web-"
  node_role_arn          = "arn:aws:iam::111122223333:role/nodes"
  subnet_ids             = ["subnet-0a1"]
  labels                 = { team = "web" }

  scaling_config {
    min_size     = 0
    desired_size = 0
    max_size     = 2
  }

  taint {
    key    = "dedicated"
    effect = "NO_SCHEDULE"
  }

  update_config {
    max_unavailable_percentage = 50
  }
}

resource "aws_eks_node_group" "templated" {
  cluster_name    = aws_eks_cluster.main.name
  node_group_name = "templated"
  node_role_arn   = "arn:aws:iam::111122223333:role/nodes"
  subnet_ids      = ["subnet-0a1"]

  launch_template {
    name    = "custom-image"
    version = "2"
  }

  scaling_config {
    min_size     = 1
    desired_size = 1
    max_size     = 2
  }
}
