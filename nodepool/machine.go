package nodepool

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// A machine is what a machine type's name tells. A size that it does not tell is 0.
type machine struct {
	// series is the first word, such as "n2d".
	series         string
	cpus, memoryGB float64
}

var (
	predefinedMachine = regexp.MustCompile(`^[a-z0-9]+-(standard|highmem|highcpu|megamem|ultramem|hypermem)-([0-9]+)(-|$)`)
	customMachine     = regexp.MustCompile(`^(?:[a-z0-9]+-)?custom-([0-9]+|micro|small|medium)-([0-9]+)(-ext)?$`)
	// laterSeries matches the third generation and after, and Tau on Arm.
	laterSeries = regexp.MustCompile(`^([a-z][3-9][a-z]?|t2a)$`)
	// These match the series that come with GPUs, those that boot from Hyperdisk alone, and those that never do.
	seriesWithGPUs   = regexp.MustCompile(`^(a[2-9]x?|g[2-9])$`)
	hyperdiskSeries  = regexp.MustCompile(`^[a-z][4-9][a-z]?$`)
	persistentSeries = regexp.MustCompile(`^(e2|n1|n2d?|c2d?|t2[ad])$`)
)

// sharedCores holds the machines that get a fraction of a vCPU, or of two.
var sharedCores = map[string]machine{
	"e2-micro": {"e2", 0.25, 1}, "e2-small": {"e2", 0.5, 2}, "e2-medium": {"e2", 1, 4},
	"f1-micro": {"f1", 0.2, 0.6}, "g1-small": {"g1", 0.5, 1.7},
}

// memoryPerCPU holds the GB for each vCPU, by series and then by class.
var memoryPerCPU = func() map[string]map[string]float64 {
	table := map[string]map[string]float64{}
	for series, classes := range map[string]map[string]float64{
		"n1":               {"standard": 3.75, "highmem": 6.5, "highcpu": 0.9},
		"e2 n2 n2d":        {"standard": 4, "highmem": 8, "highcpu": 1},
		"c2 t2a t2d g2 h3": {"standard": 4},
		"c2d c3 c3d c4a":   {"standard": 4, "highmem": 8, "highcpu": 2},
		"n4 n4a n4d":       {"standard": 4, "highmem": 8, "highcpu": 2},
		"c4":               {"standard": 3.75, "highmem": 7.75, "highcpu": 2},
		"c4d":              {"standard": 3.875, "highmem": 7.875, "highcpu": 1.875},
	} {
		for name := range strings.FieldsSeq(series) {
			table[name] = classes
		}
	}
	return table
}()

func machineOf(p *pool) machine {
	name := configOf(p).MachineType
	if m, ok := sharedCores[name]; ok {
		return m
	}
	var m machine
	if m.series, _, _ = strings.Cut(name, "-"); m.series == "custom" {
		m.series = "n1"
	}
	if parts := customMachine.FindStringSubmatch(name); parts != nil {
		m.cpus, m.memoryGB = cmp.Or(sharedCores["e2-"+parts[1]].cpus, number(parts[1])), number(parts[2])/1024
	} else if parts := predefinedMachine.FindStringSubmatch(name); parts != nil {
		m.cpus = number(parts[2])
		m.memoryGB = m.cpus * memoryPerCPU[m.series][parts[1]]
	}
	return m
}

// number returns 0 for what is no number.
func number(s string) float64 {
	x, _ := strconv.ParseFloat(s, 64)
	return x
}

func (m machine) isKnown() bool { return m.cpus > 0 && m.memoryGB > 0 }

func (m machine) needsGVNIC() bool { return laterSeries.MatchString(m.series) }

// bootsFrom is true where it is not known to be false.
func (m machine) bootsFrom(diskType string) bool {
	switch {
	case strings.HasPrefix(diskType, "hyperdisk-"):
		return !persistentSeries.MatchString(m.series)
	case diskType == "pd-standard" && m.series != "t2a":
		return !laterSeries.MatchString(m.series)
	}
	return !strings.HasPrefix(diskType, "pd-") || !hyperdiskSeries.MatchString(m.series)
}

var tpuMachine = regexp.MustCompile(`-([0-9]+)t(-|$)`)

// isMultiHostTPU reports whether the pool's TPU topology has more chips than one machine.
func isMultiHostTPU(p *pool) bool {
	chips := 1.0
	for side := range strings.SplitSeq(orEmpty(p.PlacementPolicy).TpuTopology, "x") {
		chips *= number(side)
	}
	parts := tpuMachine.FindStringSubmatch(configOf(p).MachineType)
	return parts != nil && chips > number(parts[1])
}
