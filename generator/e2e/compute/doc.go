// Package compute tests the shipped Compute Engine definitions under real Terraform, against the fake.
package compute
