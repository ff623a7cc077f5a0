// Package cai describes Cloud Asset Inventory's assets, and which resource each one stands for.
package cai

import "encoding/json"

type (
	// Asset is one object in the inventory.
	Asset = AssetOf[map[string]any]
	// Resource is an asset's object as its API has it.
	Resource = ResourceOf[map[string]any]
	// RawAsset keeps its object as JSON, which takes a tenth of the memory of maps.
	RawAsset = AssetOf[json.RawMessage]
)

// AssetOf is an asset whose object has the type D.
type AssetOf[D any] struct {
	Name      string         `json:"name"`
	Type      string         `json:"asset_type"`
	Resource  *ResourceOf[D] `json:"resource,omitempty"`
	IAMPolicy *IAMPolicy     `json:"iam_policy,omitempty"`
	// Ancestors runs from the nearest to the organization, and AncestryPath the other way.
	Ancestors    []string `json:"ancestors"`
	AncestryPath string   `json:"ancestry_path,omitempty"`
	// TfplanAddress has the resources of a plan that the asset comes from.
	TfplanAddress []string `json:"tfplan_address,omitempty"`
	// TfplanMissing has the attributes of those resources that are sensitive or not yet known. The
	// asset says nothing about them, which is not to say that they are unset.
	TfplanMissing []string `json:"tfplan_missing,omitempty"`

	// Unread has the keys of the asset's JSON that hold something which no field here does.
	Unread []string `json:"-"`
	// ListingCut is set on the last asset of a listing whose next page is not in the input.
	ListingCut bool `json:"-"`
}

// MissingFromPolicy starts an entry of TfplanMissing that is about the asset's IAM policy.
const MissingFromPolicy = "iam_policy."

// ResourceOf is an object of the type D, with the API that it belongs to.
type ResourceOf[D any] struct {
	Version              string `json:"version"`
	DiscoveryDocumentURI string `json:"discovery_document_uri"`
	DiscoveryName        string `json:"discovery_name"`
	Parent               string `json:"parent"`
	Data                 D      `json:"data"`
}
