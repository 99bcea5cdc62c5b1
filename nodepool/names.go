package nodepool

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/api/container/v1"
)

const labelWord = `[A-Za-z0-9]([-_.A-Za-z0-9]{0,61}[A-Za-z0-9])?`

var (
	labelKey   = regexp.MustCompile(`^([a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?/)?` + labelWord + `$`)
	labelValue = regexp.MustCompile(`^(` + labelWord + `)?$`)
	// A kubelet may give its node no label of Kubernetes' own domains, except in two of them.
	kubernetesLabel = regexp.MustCompile(`^([^/]*\.)?(kubernetes|k8s)\.io/`)
	kubeletLabel    = regexp.MustCompile(`^([^/]*\.)?(node|kubelet)\.kubernetes\.io/`)
	networkTag      = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`)
	metadataKey     = regexp.MustCompile(`^[-_a-zA-Z0-9]{1,127}$`)

	reservedMetadata = strings.Fields(`cluster-location cluster-name cluster-uid configure-sh containerd-configure-sh enable-os-login
		gci-ensure-gke-docker gci-metrics-enabled gci-update-strategy instance-template kube-env startup-script user-data
		disable-address-manager windows-startup-script-ps1 common-psm1 k8s-node-setup-psm1 install-ssh-psm1 user-profile-psm1`)
)

// checkNames warns of new labels, tags and metadata that GKE is likely to refuse.
func checkNames(o object[container.NodeConfig]) {
	was, now := o.Was(), o.Now()
	for _, key := range slices.Sorted(maps.Keys(now.Labels)) {
		switch old, had := was.Labels[key]; {
		case had && old == now.Labels[key]:
		case !labelKey.MatchString(key) || !labelValue.MatchString(now.Labels[key]):
			o.Item("labels", key).Warnf("", "is no valid Kubernetes label: a name or a value has up to 63 letters, digits, dashes, underscores and dots")
		case kubernetesLabel.MatchString(key) && !kubeletLabel.MatchString(key):
			o.Item("labels", key).Warnf("", "is in a domain that Kubernetes reserves, so GKE may refuse it: use a domain of your own")
		}
	}
	for _, tag := range now.Tags {
		if !networkTag.MatchString(tag) && o.Changed("tags") {
			o.Warnf("tags", "%q is no valid tag: one has up to 63 small letters, digits and dashes, and starts with a letter", tag)
		}
	}
	if o.Creating() {
		checkMetadata(o)
	}
}

func checkMetadata(o object[container.NodeConfig]) {
	metadata, total := o.Now().Metadata, 0
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		total += len(key) + len(metadata[key])
		switch entry := o.Item("metadata", key); {
		case slices.Contains(reservedMetadata, key):
			entry.Warnf("", "is a key that GKE reserves")
		case !metadataKey.MatchString(key):
			entry.Warnf("", "is no valid key: one has up to 127 letters, digits, dashes and underscores")
		case len(metadata[key]) > 32<<10:
			entry.Warnf("", "is larger than the 32 KB that GKE takes")
		}
	}
	if total >= 512<<10 {
		o.Warnf("metadata", "must be smaller than 512 KB in all")
	}
}
