package compute

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

var diskMethods = map[string]handler{
	"POST resize": func(c *call, disk fake.Object) *fake.Response {
		if fake.Int(c.Body, "sizeGb") <= fake.Int(disk, "sizeGb") {
			return invalid("sizeGb", c.Body["sizeGb"], "A disk can only grow.")
		}
		disk["sizeGb"] = fake.Text(c.Body, "sizeGb")
		return nil
	},
	"POST setLabels": func(c *call, disk fake.Object) *fake.Response {
		refusal := checkFingerprint("label", fake.Text(c.Body, "labelFingerprint"), disk["labels"])
		if delete(disk, "labels"); len(fake.Child(c.Body, "labels")) > 0 {
			disk["labels"] = c.Body["labels"]
		}
		disk["labelFingerprint"] = fingerprint(disk["labels"])
		return refusal
	},
}

// attach adds a disk to an instance, making it first if it has no source.
func (c *call) attach(vm, disk fake.Object) *fake.Response {
	others := fake.Children(vm, "disks")
	index := 0
	for slices.ContainsFunc(others, func(other fake.Object) bool { return fake.Int(other, "index") == index }) {
		index++
	}
	dropEmpty(disk)
	if key := fake.Child(disk, "diskEncryptionKey"); key["rawKey"] != nil && key["rsaEncryptedKey"] != nil {
		return invalid("resource.disks.diskEncryptionKey", "", "Give either rawKey or rsaEncryptedKey.")
	}
	conceal(fake.Child(disk, "diskEncryptionKey"))
	params := fake.Child(disk, "initializeParams")
	delete(disk, "initializeParams")
	delete(disk, "forceAttach")
	var refusal *fake.Response
	switch hasSource := fake.Text(disk, "source") != ""; {
	case disk["type"] == "SCRATCH":
		refusal = c.scratch(others, disk, params)
	case hasSource == (params != nil):
		return invalid("resource.disks", disk["source"], "A disk needs either a source or initializeParams.")
	case hasSource:
		refusal = c.link(disk, "source", "disks")
	default:
		refusal = c.makeDisk(vm, disk, params, index)
	}
	fake.Fill(disk, fake.Object{
		"type": "PERSISTENT", "mode": "READ_WRITE", "boot": false, "autoDelete": false, "interface": "SCSI",
		"deviceName": fmt.Sprint("persistent-disk-", index),
	})

	disk["kind"], disk["index"] = "compute#attachedDisk", index
	stored := lookup(c.store, pathOf(fake.Text(disk, "source")))
	if stored != nil {
		disk["diskSizeGb"] = stored["sizeGb"]
		copyKeys(disk, stored, "licenses", "guestOsFeatures", "architecture", "diskEncryptionKey")
	}
	for _, other := range others {
		if other["deviceName"] == disk["deviceName"] || stored != nil && other["source"] == disk["source"] {
			return invalid("resource.disks", disk["deviceName"], "The disk or its device name is already in use on the instance.")
		}
	}
	put(vm, "disks", append(others, disk))
	return refusal
}

func (c *call) scratch(others []fake.Object, disk, params fake.Object) *fake.Response {
	count := len(slices.DeleteFunc(slices.Clone(others), func(other fake.Object) bool { return other["type"] != "SCRATCH" }))
	copyKeys(disk, params, "diskSizeGb")
	fake.Fill(disk, fake.Object{"deviceName": fmt.Sprint("local-ssd-", count), "diskSizeGb": "375"})
	quote(disk, "diskSizeGb")
	if disk["autoDelete"] != true || !strings.HasSuffix(fake.Text(params, "diskType"), "/local-ssd") {
		return invalid("resource.disks", disk["deviceName"], "A scratch disk is of type local-ssd, and is deleted with its instance.")
	}
	return c.link(params, "diskType", "diskTypes")
}

// makeDisk stores the disk that initializeParams describe. The instance keeps only a link to it.
func (c *call) makeDisk(vm, attached, params fake.Object, index int) *fake.Response {
	name := fake.Text(vm, "name")
	if index > 0 {
		name += fmt.Sprint("-", index)
	}
	fake.Fill(params, fake.Object{"diskName": name})
	path := pathOf(c.zoneLink()) + "/disks/" + fake.Text(params, "diskName")
	if c.store[key(path)] != nil {
		return exists(path)
	}
	refusal := cmp.Or(
		c.link(params, "diskType", "diskTypes"), c.link(params, "sourceImage", "images"), c.link(params, "sourceSnapshot", "snapshots"),
		c.link(params, "resourcePolicies", "resourcePolicies"), c.link(params, "storagePool", "storagePools"),
	)
	disk := lookup(nil, path)
	if refusal != nil || disk == nil {
		return cmp.Or(refusal, invalid("resource.disks.initializeParams.diskName", params["diskName"], "The name is malformed."))
	}
	if source := pathOf(fake.Text(params, "sourceImage")); source != "" {
		image := lookup(c.store, source)
		if image == nil {
			return notFound(source)
		}
		fake.Fill(disk, fake.Object{
			"sourceImage": image["selfLink"], "architecture": "X86_64",
			"licenses":        []any{linkBase + "projects/" + projectOf(source) + "/global/licenses/" + fake.LastSegment(source)},
			"guestOsFeatures": []any{fake.Object{"type": "UEFI_COMPATIBLE"}, fake.Object{"type": "VIRTIO_SCSI_MULTIQUEUE"}, fake.Object{"type": "GVNIC"}},
		})
	}
	// Features that are asked for join the image's.
	for _, feature := range fake.Children(attached, "guestOsFeatures") {
		if !slices.ContainsFunc(fake.Children(disk, "guestOsFeatures"), func(other fake.Object) bool { return other["type"] == feature["type"] }) {
			disk["guestOsFeatures"] = append(fake.Items(disk, "guestOsFeatures"), feature)
		}
	}
	conceal(fake.Child(params, "sourceImageEncryptionKey"))
	conceal(fake.Child(params, "sourceSnapshotEncryptionKey"))
	params["type"], params["sizeGb"] = params["diskType"], params["diskSizeGb"]
	dropEmpty(params)
	copyKeys(disk, params, "type", "sizeGb", "labels", "architecture", "provisionedIops", "provisionedThroughput", "resourcePolicies", "storagePool",
		"enableConfidentialCompute", "replicaZones", "sourceSnapshot", "sourceImageEncryptionKey", "sourceSnapshotEncryptionKey")
	copyKeys(disk, attached, "diskEncryptionKey")
	quote(disk, "sizeGb", "provisionedIops", "provisionedThroughput")
	if len(fake.Child(disk, "labels")) == 0 {
		delete(disk, "labels")
	}
	disk["labelFingerprint"], disk["users"] = fingerprint(disk["labels"]), []any{vm["selfLink"]}
	c.store[key(path)], attached["source"] = disk, disk["selfLink"]
	return nil
}

// conceal replaces a customer's key with its hash, and gives a KMS key its version.
func conceal(encryption fake.Object) fake.Object {
	for _, name := range []string{"rawKey", "rsaEncryptedKey"} {
		if secret := fake.Text(encryption, name); secret != "" {
			raw, _ := base64.StdEncoding.DecodeString(secret) // hashes what could be decoded
			encryption["sha256"] = base64.StdEncoding.EncodeToString(digest(raw))
		}
		delete(encryption, name)
	}
	if name := fake.Text(encryption, "kmsKeyName"); name != "" && !strings.Contains(name, "/cryptoKeyVersions/") {
		encryption["kmsKeyName"] = name + "/cryptoKeyVersions/1"
	}
	return encryption
}

func attachDisk(c *call, vm fake.Object) *fake.Response {
	if fake.Text(c.Body, "source") == "" {
		return invalid("resource.source", "", "Only a disk that exists can be attached.")
	}
	return c.attach(vm, c.Body)
}

// device finds the attached disk that the query names.
func (c *call) device(vm fake.Object) (int, *fake.Response) {
	name := c.Query.Get("deviceName")
	i := slices.IndexFunc(fake.Children(vm, "disks"), func(disk fake.Object) bool { return disk["deviceName"] == name })
	if i < 0 {
		return i, invalid("deviceName", name, "No attached disk has that device name.")
	}
	return i, nil
}

func detachDisk(c *call, vm fake.Object) *fake.Response {
	i, refusal := c.device(vm)
	if refusal != nil {
		return refusal
	}
	if fake.Children(vm, "disks")[i]["boot"] == true && vm["status"] != terminated {
		return stillRunning(c)
	}
	put(vm, "disks", slices.Delete(fake.Children(vm, "disks"), i, i+1))
	return nil
}

func setDiskAutoDelete(c *call, vm fake.Object) *fake.Response {
	i, refusal := c.device(vm)
	if refusal == nil {
		fake.Children(vm, "disks")[i]["autoDelete"], refusal = c.flag("autoDelete")
	}
	return refusal
}
