// Command plan prints the plan that takes a resource from one file to another.
// It calls no API, and its exit code makes it a check for CI.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

const usage = `Usage: plan [flags] KIND CURRENT DESIRED

KIND     backendservice, healthcheck, urlmap or nodepool
CURRENT  a GET response as JSON, such as that of "gcloud ... describe --format=json"
DESIRED  a Spec as JSON or YAML

The exit code is 0 for no changes, 2 for changes and 1 for an error.

Flags:
`

const (
	exitNoChanges = 0
	exitError     = 1
	exitChanges   = 2
)

type options struct {
	prune, replace                        []string
	current, desired, record, lastApplied string
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	var o options
	flags := flag.NewFlagSet("plan", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	asJSON := flags.Bool("json", false, "print the plan as JSON")
	flags.StringVar(&o.record, "record", "", "the `file` of the owner's Record, or of an undo")
	flags.StringVar(&o.lastApplied, "last-applied", "", "the `file` of the Spec that was applied last")
	flags.Func("prune", "the lists and maps that DESIRED gives in full, as comma-separated `paths`", appendTo(&o.prune))
	flags.Func("replace", "what DESIRED gives in full at every depth, as comma-separated `paths`, or * for all", appendTo(&o.replace))
	wantID := flags.String("id", "", "fail unless the plan has this `ID`")
	var operands []string
	for { // Flags may stand after the operands too.
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return exitNoChanges
		} else if err != nil {
			return exitError
		}
		if flags.NArg() == 0 {
			break
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
	if len(operands) != 3 {
		flags.Usage()
		return exitError
	}
	o.current, o.desired = operands[1], operands[2]

	p, err := o.build(operands[0])
	if err == nil && *wantID != "" && *wantID != p.ID() {
		err = fmt.Errorf("its ID is %s, so it is not the plan that was reviewed", p.ID())
	}
	if err == nil && *asJSON {
		out := json.NewEncoder(stdout)
		out.SetIndent("", "  ")
		err = out.Encode(p)
	} else if err == nil {
		_, err = fmt.Fprintf(stdout, "%sID: %s\n", p, p.ID())
	}
	switch {
	case err != nil:
		fmt.Fprintln(stderr, "plan:", err)
		return exitError
	case p.Empty():
		return exitNoChanges
	}
	return exitChanges
}

func appendTo(list *[]string) func(string) error {
	return func(paths string) error {
		*list = append(*list, strings.Split(paths, ",")...)
		return nil
	}
}

func (o options) build(kind string) (gcpupdate.Plan, error) {
	var record *gcpupdate.Record
	if o.record != "" {
		var err error
		if record, err = read(o.record, parseRecord); err != nil {
			return nil, err
		}
	}
	switch kind {
	case "backendservice":
		return load(o, backendservice.ParseSpec, func(current []byte, desired, last *backendservice.Spec) (gcpupdate.Plan, error) {
			return backendservice.Builder{Prune: o.prune, Replace: o.replace, Record: record, LastApplied: last}.BuildJSON(current, desired)
		})
	case "healthcheck":
		return load(o, healthcheck.ParseSpec, func(current []byte, desired, last *healthcheck.Spec) (gcpupdate.Plan, error) {
			return healthcheck.Builder{Prune: o.prune, Replace: o.replace, Record: record, LastApplied: last}.BuildJSON(current, desired)
		})
	case "urlmap":
		return load(o, urlmap.ParseSpec, func(current []byte, desired, last *urlmap.Spec) (gcpupdate.Plan, error) {
			return urlmap.Builder{Prune: o.prune, Replace: o.replace, Record: record, LastApplied: last}.BuildJSON(current, desired)
		})
	case "nodepool":
		return load(o, nodepool.ParseSpec, func(current []byte, desired, last *nodepool.Spec) (gcpupdate.Plan, error) {
			return nodepool.Builder{Prune: o.prune, Replace: o.replace, Record: record, LastApplied: last}.BuildJSON(current, desired)
		})
	}
	return nil, fmt.Errorf("KIND is %q, but must be backendservice, healthcheck, urlmap or nodepool", kind)
}

func load[Spec any](o options, parse func([]byte) (*Spec, error), build func([]byte, *Spec, *Spec) (gcpupdate.Plan, error)) (gcpupdate.Plan, error) {
	current, err := read(o.current, func(data []byte) (*json.RawMessage, error) {
		data, err := toUTF8(data)
		r := new(json.RawMessage)
		if err := errors.Join(err, json.Unmarshal(data, r)); err != nil {
			return nil, fmt.Errorf("CURRENT must be JSON, as from --format=json: %w", err)
		}
		return r, nil
	})
	if err != nil {
		return nil, err
	}
	desired, err := read(o.desired, parse)
	if err != nil {
		return nil, err
	}
	var last *Spec
	if o.lastApplied != "" {
		if last, err = read(o.lastApplied, parse); err != nil {
			return nil, err
		}
	}
	return build(*current, desired, last)
}

func parseRecord(data []byte) (*gcpupdate.Record, error) {
	data, err := toUTF8(data)
	r := new(gcpupdate.Record)
	return r, errors.Join(err, r.UnmarshalText(data))
}

// toUTF8 reads a file as PowerShell saves it too.
func toUTF8(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// maxFile is the most that ParseSpec takes.
const maxFile = 16 << 20

func read[T any](path string, decode func([]byte) (*T, error)) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	var v *T
	if len(data) > maxFile {
		err = fmt.Errorf("the file is larger than %d MiB", maxFile>>20)
	} else if err == nil {
		v, err = decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%q: %w", path, err)
	}
	return v, nil
}
