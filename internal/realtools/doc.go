// Package realtools holds the tests that run other people's programs against gcptest and this library.
// Run them with .ci/real-tools, which installs the programs. A plain go test skips them.
package realtools
