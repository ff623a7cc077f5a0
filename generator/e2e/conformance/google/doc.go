// Package google holds the shipped GKE and Compute Engine definitions to recorded traffic, to a user's
// reported configuration, and to the schema and state of HashiCorp's provider. Its tests run under
// make conformance.
package google
