package cai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/converter/jsonfile"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// record is an asset in an export's spelling or in that of gcloud and the API, or a page of them, or
// else something that is passed in their place.
type record[D any] struct {
	AssetOf[D]
	CamelType     string            `json:"assetType"`
	Policy        mapping.Object    `json:"iam_policy"`
	CamelPolicy   mapping.Object    `json:"iamPolicy"`
	Page          []json.RawMessage `json:"assets"`
	NextPage      string            `json:"next_page_token"`
	CamelNextPage string            `json:"nextPageToken"`
	ReadTime      string            `json:"read_time"`
	CamelReadTime string            `json:"readTime"`
	FormatVersion string            `json:"format_version"`
}

func (r *record[D]) hasNextPage() bool { return r.NextPage != "" || r.CamelNextPage != "" }

// isPage allows for the API leaving out an empty list of assets.
func (r *record[D]) isPage() bool {
	return r.Page != nil || r.Name == "" && (r.hasNextPage() || r.ReadTime != "" || r.CamelReadTime != "")
}

// assetKeys are the keys of an asset that are read, or that say only where and when it was found.
var assetKeys = []string{
	"name", "assetType", "resource", "iamPolicy", "tfplanAddress", "tfplanMissing", "ancestors", "ancestryPath", "updateTime",
}

// filled is whether a JSON value holds anything.
type filled bool

func (f *filled) UnmarshalJSON(data []byte) error {
	*f = filled(!slices.Contains([]string{"null", "[]", "{}", `""`}, string(data[:min(len(data), len("null"))])))
	return nil
}

// asset completes the record's asset. raw is the record's JSON.
func (r *record[D]) asset(raw json.RawMessage) (asset AssetOf[D], err error) {
	asset = r.AssetOf
	asset.Type = cmp.Or(r.Type, r.CamelType)
	if asset.Name == "" || asset.Type == "" {
		return asset, errors.New("it lacks a name or an asset_type")
	}
	var keys map[string]filled
	if err := json.Unmarshal(raw, &keys); err != nil {
		return asset, err
	}
	for key, holds := range keys {
		if bool(holds) && !slices.Contains(assetKeys, camelCase(key)) {
			asset.Unread = append(asset.Unread, key)
		}
	}
	if r.Policy == nil {
		r.Policy = r.CamelPolicy
	}
	if r.Policy != nil {
		var unread []string
		asset.IAMPolicy, unread, err = readPolicy(r.Policy)
		asset.Unread = append(asset.Unread, unread...)
	}
	slices.Sort(asset.Unread)
	asset.Unread = slices.Compact(asset.Unread)
	return asset, err
}

// ReadAssets reads a JSON array of assets, an export with one on each line, or the API's pages.
func ReadAssets(data []byte) ([]Asset, error) { return read[map[string]any](data) }

// ReadRawAssets is ReadAssets without decoding the objects.
func ReadRawAssets(data []byte) ([]RawAsset, error) { return read[json.RawMessage](data) }

func read[D any](data []byte) (assets []AssetOf[D], err error) {
	raw, err := jsonfile.Values(data)
	if err == nil {
		assets, err = decode[D](raw)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; pass a JSON array of assets, or an export with one asset on each line", err)
	}
	return assets, nil
}

// entry is what one JSON value of the input holds: an asset, or a page of them.
type entry[D any] struct {
	assets              []AssetOf[D]
	isPage, hasNextPage bool
}

func decode[D any](raw []json.RawMessage) ([]AssetOf[D], error) {
	entries := make([]entry[D], len(raw))
	if err := Each(len(raw), func(i int) (err error) {
		entries[i], err = decodeEntry[D](raw[i], i+1)
		raw[i] = nil
		return err
	}); err != nil {
		return nil, err
	}
	assets := make([]AssetOf[D], 0, len(raw))
	for i, e := range entries {
		assets = append(assets, e.assets...)
		if !e.hasNextPage || i+1 < len(entries) && entries[i+1].isPage {
			continue
		}
		if len(assets) == 0 {
			return nil, errors.New("this page of a listing has no assets, and its nextPageToken says that more follow")
		}
		assets[len(assets)-1].ListingCut = true
	}
	return assets, nil
}

func decodeEntry[D any](raw json.RawMessage, number int) (entry[D], error) {
	var r record[D]
	err := jsonfile.Decode(raw, &r)
	switch {
	case err != nil:
		return entry[D]{}, fmt.Errorf("asset %d: %w", number, err)
	case r.FormatVersion != "":
		return entry[D]{}, errors.New("this is Terraform's JSON, which tfplan2cai converts")
	case r.isPage():
		assets, err := decode[D](r.Page)
		return entry[D]{assets, true, r.hasNextPage()}, err
	}
	asset, err := r.asset(raw)
	if err != nil {
		return entry[D]{}, fmt.Errorf("asset %d: %w", number, err)
	}
	return entry[D]{assets: []AssetOf[D]{asset}}, nil
}
