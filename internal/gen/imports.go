//go:build !bootstrap

package main

// The comments on fields come from the rules of these packages. They compile only
// once their generated code is up to date, so a first run goes without them.
import (
	_ "github.com/gcpupdate/gcpupdate/backendservice"
	_ "github.com/gcpupdate/gcpupdate/healthcheck"
	_ "github.com/gcpupdate/gcpupdate/nodepool"
	_ "github.com/gcpupdate/gcpupdate/urlmap"
)
