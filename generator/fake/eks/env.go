package eks

// Region is the region that Env gives a provider.
const Region = "us-west-2"

// Env points an AWS provider at a server that has the API mounted, with dummy credentials.
func Env(address string) []string {
	return []string{
		"AWS_ENDPOINT_URL_EKS=" + address + "/" + Name, "AWS_REGION=" + Region,
		"AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy-secret", "AWS_EC2_METADATA_DISABLED=true",
	}
}
