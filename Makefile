OUTPUT ?= build
SHARED ?= ../shared
VERSION ?= dev
TERRAFORM_VERSION := 1.15.5
LINTER_VERSION := 2.12.2
TOOLS := $(CURDIR)/.tools
LINTER := $(TOOLS)/golangci-lint-$(LINTER_VERSION)
export PATH := $(PATH):$(TOOLS)/terraform/bin:$(LINTER)

.PHONY: generate test conformance lint bench dist terraform linter

generate:
	go run ./cmd/tfloom generate --output "$(OUTPUT)"

test: terraform
	go test -timeout 30m ./...

# Tests against third-party material and programs. docs/contributing.md says what they need.
conformance: terraform
	@test -d "$(SHARED)/corpus" || { echo "SHARED must name the folder of third-party material that docs/contributing.md describes; $(SHARED) is not it" >&2; exit 1; }
	TFLOOM_SHARED="$(abspath $(SHARED))" go test -p 1 -timeout 60m -tags conformance ./generator/e2e/conformance/...
	@# The tests that are left out speak to the provider themselves or test verify, so OpenTofu would add nothing.
	TFLOOM_TERRAFORM=tofu go test -timeout 30m -skip '^TestSweep$$' $$(go list ./generator/e2e/... | grep -v -E '/(against|conformance|mistakes|unchanged|verify)')

# The shell looks the linter up, since older versions of make would not use the PATH that is set above.
lint: linter
	"$$(command -v golangci-lint)" run ./...
	go vet -tags conformance ./...

bench: terraform
	go run ./cmd/internal/bench -shared "$(SHARED)" -only "$(ONLY)"

# A release archive for GOOS and GOARCH.
dist:
	@set -e; name="tfloom_$(VERSION)_$$(go env GOOS)_$$(go env GOARCH)"; mkdir -p "$(OUTPUT)/dist/$$name"; \
	CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(VERSION)" -o "$(OUTPUT)/dist/$$name/" ./cmd/tfloom; \
	cp -R LICENSE README.md docs "$(OUTPUT)/dist/$$name/"; \
	tar -C "$(OUTPUT)/dist" -czf "$(OUTPUT)/dist/$$name.tar.gz" "$$name"; echo "$(OUTPUT)/dist/$$name.tar.gz"

# Installs Terraform under .tools, unless there is one to use.
terraform:
	@if [ -n "$$TFLOOM_TERRAFORM" ] || command -v terraform >/dev/null || command -v tofu >/dev/null; then :; \
	elif command -v micromamba >/dev/null; then \
		micromamba create -y -q -p "$(TOOLS)/terraform" --override-channels -c conda-forge terraform=$(TERRAFORM_VERSION); \
	else \
		mkdir -p "$(TOOLS)/terraform/bin" && \
		go run ./cmd/internal/installterraform -version $(TERRAFORM_VERSION) -dir "$(TOOLS)/terraform/bin"; \
	fi

# Builds the linter under .tools, unless there is one to use.
linter:
	@command -v golangci-lint >/dev/null || { \
		echo "Building golangci-lint $(LINTER_VERSION) once, in $(LINTER)"; \
		GOBIN="$(LINTER)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINTER_VERSION); \
	}
