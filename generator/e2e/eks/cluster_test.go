package eks_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/eks"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const clusterAddress = "aws_eks_cluster.c"

var clusterKey = eks.ClusterKey(eks.Region, "c2")

func cluster(vpc, body string) string {
	return `resource "aws_eks_cluster" "c" {
		name     = "c2"
		role_arn = "arn:aws:iam::111122223333:role/cluster"
		vpc_config {
			subnet_ids = ["a", "b"]
			` + vpc + "\n}\n" + body + "\n}\n"
}

func autoMode(role string) string {
	return `compute_config {
		enabled       = true
		node_pools    = ["system"]
		node_role_arn = "` + role + `"
	}
	kubernetes_network_config {
		elastic_load_balancing { enabled = true }
	}
	storage_config {
		block_storage { enabled = true }
	}
	`
}

func encrypted(key string) string {
	return "encryption_config {\n resources = [\"secrets\"]\n provider { key_arn = \"" + key + "\" }\n}\n"
}

func (c *cloud) wantWarning(plan *terraform.Plan, want string) {
	c.t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(plan.Text), " "), want) {
		c.t.Errorf("the plan should warn %q:\n%s", want, plan.Text)
	}
}

func TestClusterUpdatesGoOneByOne(t *testing.T) {
	c := newCloud(t)
	c.server.Edit(func(fake.Store) { c.api.RoleLag = 2 })
	c.Config(cluster(`public_access_cidrs = []`, `enabled_cluster_log_types = ["api", "audit"]`)).Apply()
	rig.Equal(t, "creates until the role is known", 3, len(c.server.Writes()))
	c.WantEmpty()

	const mode = "access_config { authentication_mode = \"API\" }\n"
	const alias = "arn:aws:kms:us-west-2:111122223333:alias/secrets"
	rest := `enabled_cluster_log_types = ["api"]` + "\n" + mode
	c.Config(cluster(`security_group_ids = ["sg"]`, rest+autoMode("first")+encrypted(alias))).Apply()
	c.wantWrites(
		`POST update-config {"accessConfig":{"authenticationMode":"API_AND_CONFIG_MAP"}}`,
		`POST update-config {"accessConfig":{"authenticationMode":"API"}}`,
		`POST update-config {"computeConfig":{"enabled":true,"nodePools":["system"],"nodeRoleArn":"first"},`+
			`"kubernetesNetworkConfig":{"elasticLoadBalancing":{"enabled":true},"ipFamily":"ipv4","serviceIpv4Cidr":"10.100.0.0/16"},`+
			`"storageConfig":{"blockStorage":{"enabled":true}}}`,
		`POST associate {"encryptionConfig":[{"provider":{"keyArn":"`+alias+`"},"resources":["secrets"]}]}`,
		`POST update-config {"logging":{"clusterLogging":[{"enabled":true,"types":["api"]},`+
			`{"enabled":false,"types":["audit","authenticator","controllerManager","scheduler"]}]}}`,
		`POST update-config {"resourcesVpcConfig":{"securityGroupIds":["sg"]}}`,
	)
	c.WantEmpty()

	// What cannot be undone is left alone, and never replaces the cluster.
	c.Config(cluster(`security_group_ids = ["sg"]`, `enabled_cluster_log_types = ["api"]`)).WantEmpty()
	plan := c.Config(cluster("", strings.Replace(mode, "API", "CONFIG_MAP", 1)+encrypted("other")+
		"bootstrap_self_managed_addons = false")).Want(clusterAddress, "update")
	c.wantWarning(plan, "cannot go back from API to CONFIG_MAP")
	c.wantWarning(plan, "the key of encryption_config cannot be changed")
	c.wantWarning(plan, "counts only when a cluster is made")
	c.Config(cluster("", autoMode("second"))).Want(clusterAddress, "replace")
}

func TestImportedClusterTakesWhatOnlyItsCreateKnew(t *testing.T) {
	c := newCloud(t)
	c.Config(cluster("", `bootstrap_self_managed_addons = false
		access_config {
			authentication_mode                         = "API"
			bootstrap_cluster_creator_admin_permissions = true
		}`)).Apply()
	c.Forget()
	c.Run("import", clusterAddress, "c2")
	c.server.Requests()
	c.Apply()
	c.wantWrites()
	c.WantEmpty()

	c.server.Intercept(func(*fake.Request, func() *fake.Response) *fake.Response {
		return eks.Error(http.StatusBadRequest, "ClientException", "No cluster found for name: c2")
	})
	c.Want(clusterAddress, "create")
}

// The first release wrote this state, which lacks most of today's attributes.
func TestReleasedClusterStateOpens(t *testing.T) {
	c := newCloud(t)
	c.Config(cluster("", "")).Apply()
	rig.Must(t, c.Write(terraform.StateFile, rig.Read(t, "testdata/released_cluster.tfstate")))
	c.WantEmpty("-refresh=false")
	c.server.Edit(func(store fake.Store) {
		store[clusterKey]["encryptionConfig"] = []any{fake.Object{"resources": []any{"secrets"}, "provider": fake.Object{"keyArn": "k"}}}
	})
	c.WantEmpty()
}

func TestPlanRefusesWhatEKSWould(t *testing.T) {
	c := newCloud(t)
	const template = "launch_template {\n name = \"nodes\"\n version = \"1\"\n}\n"
	refused := map[string]string{
		"disk_size belongs in the template":     named(sizes(1, 1, 1) + template + "disk_size = 50"),
		"remote_access belongs in the template": named(sizes(1, 1, 1) + template + `remote_access { ec2_ssh_key = "ops" }`),
		"takes its version from the image":      named(sizes(1, 1, 1) + template + "ami_type = \"CUSTOM\"\nversion = \"1.33\""),
		"must be from min_size to max_size":     named(sizes(2, 1, 3)),
		"min_size is above max_size":            named(sizes(3, 2, 1)),
		"all true or all false":                 cluster("", "compute_config { enabled = true }"),
		"node_pools needs node_role_arn":        cluster("", autoMode("")),
		"or endpoint_private_access":            cluster("endpoint_public_access = false", ""),
		"can be false only if":                  cluster("", "access_config { bootstrap_cluster_creator_admin_permissions = false }"),
		"has no service_ipv4_cidr":              cluster("", "kubernetes_network_config {\n ip_family = \"ipv6\"\n service_ipv4_cidr = \"10.0.0.0/16\"\n}"),
	}
	config, label := "", "x"
	for _, resource := range refused {
		label += "x"
		config += strings.NewReplacer(`" "g" {`, `" "`+label+`" {`, `" "c" {`, `" "`+label+`" {`).Replace(resource)
	}
	out := strings.Join(strings.Fields(c.Config(config).Fails("EKS would refuse this", "plan")), " ")
	for want := range refused {
		if !strings.Contains(out, want) {
			t.Errorf("no error has %q", want)
		}
	}
}
