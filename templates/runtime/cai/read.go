package cai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/jsonfile"
)

// record is an asset in an export's spelling or in that of gcloud and the API, or else something
// that is passed in place of one.
type record[D any] struct {
	AssetOf[D]
	CamelType     string            `json:"assetType"`
	CamelPolicy   *IAMPolicy        `json:"iamPolicy"`
	Page          []json.RawMessage `json:"assets"`
	FormatVersion string            `json:"format_version"`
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

func decode[D any](raw []json.RawMessage) ([]AssetOf[D], error) {
	found := make([][]AssetOf[D], len(raw))
	err := Each(len(raw), func(i int) (err error) {
		var r record[D]
		err = jsonfile.Decode(raw[i], &r)
		r.Type, r.IAMPolicy, raw[i] = cmp.Or(r.Type, r.CamelType), cmp.Or(r.IAMPolicy, r.CamelPolicy), nil
		switch {
		case err != nil:
			return fmt.Errorf("asset %d: %w", i+1, err)
		case r.FormatVersion != "":
			return errors.New("this is Terraform's JSON, which tfplan2cai converts")
		case r.Page != nil:
			found[i], err = decode[D](r.Page)
		case r.Name == "" || r.Type == "":
			return fmt.Errorf("asset %d lacks a name or an asset_type", i+1)
		default:
			found[i] = []AssetOf[D]{r.AssetOf}
		}
		return err
	})
	assets := make([]AssetOf[D], 0, len(raw))
	for _, some := range found {
		assets = append(assets, some...)
	}
	return assets, err
}
