resource "aws_eks_cluster" "guarded" {
  name                      = "guarded"
  role_arn                  = "arn:aws:iam::111122223333:role/cluster"
  deletion_protection       = true
  enabled_cluster_log_types = ["api", "audit"]

  encryption_config {
    resources = ["secrets"]

    provider {
      key_arn = "arn:aws:kms:us-west-2:111122223333:key/secrets"
    }
  }

  vpc_config {
    subnet_ids              = ["subnet-0a1", "subnet-0b2"]
    endpoint_private_access = true
    public_access_cidrs     = ["192.0.2.0/24"]
  }
}
