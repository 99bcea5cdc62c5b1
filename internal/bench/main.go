// Command bench times the library beside its peers, and prints the tables of docs/performance.md.
//
// It is a module of its own, so that the peers stay out of the library's go.mod.
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

var (
	only    = flag.String("only", "", "print only the tables whose title contains this")
	job     = flag.String("job", "", "time only this job of jobs.go, on the inputs whose name contains -only")
	round   = flag.Duration("round", 100*time.Millisecond, "least time of one round")
	rounds  = flag.Int("rounds", 7, "number of rounds, of which the median counts")
	profile = flag.String("cpuprofile", "", "write a CPU profile to this file")
)

var priorities = regexp.MustCompile(`"priority":\d+,`)

func toYAML(doc object) []byte { return must(yaml.Marshal(doc)) }

// A cost is that of one call.
type cost struct {
	time  time.Duration
	bytes float64
}

func (c cost) String() string {
	value, units := float64(c.time), []string{"ns", "µs", "ms", "s"}
	for value >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return fmt.Sprintf("%.3g %s", value, units[0])
}

func (c cost) over(other cost) float64 { return float64(c.time) / float64(other.time) }

// against gives the time, and how many times faster that is than a peer.
func (c cost) against(peer cost) string { return fmt.Sprintf("%s, %s", c, times(peer.over(c))) }

// measure returns the median cost of each piece of work. They take turns, so that noise falls on all alike.
func measure(work ...func()) []cost {
	samples := make([][]cost, len(work))
	for range *rounds {
		for i, do := range work {
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			start, calls := time.Now(), 0
			for batch := 1; calls == 0 || time.Since(start) < *round; batch = min(2*batch, 64) {
				for range batch {
					do()
				}
				calls += batch
			}
			elapsed := time.Since(start)
			runtime.ReadMemStats(&after)
			samples[i] = append(samples[i], cost{elapsed / time.Duration(calls), float64(after.TotalAlloc-before.TotalAlloc) / float64(calls)})
		}
	}
	medians := make([]cost, len(work))
	for i, s := range samples {
		slices.SortFunc(s, func(a, b cost) int { return int(a.time - b.time) })
		medians[i] = s[len(s)/2]
	}
	return medians
}

func (in input) measure(names ...string) []cost {
	var work []func()
	for _, name := range names {
		work = append(work, in.jobs()[name]())
	}
	return measure(work...)
}

func row(cells ...any) {
	for _, cell := range cells {
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

func table(title, header string, rows func()) {
	if strings.Contains(title, *only) {
		fmt.Printf("\n### %s\n\n| %s |\n|%s\n", title, header, strings.Repeat("---|", strings.Count(header, "|")+1))
		rows()
	}
}

func times(x float64) string { return fmt.Sprintf("%.1fx", x) }

func main() {
	flag.Parse()
	if *profile != "" {
		must(0, pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	inputs := []input{backends(3), backends(50), backends(500), routeRules(10, 100), routeRules(200, 100), routeRules(2000, 100), nodePool(), healthCheck()}
	if *job != "" {
		for _, in := range inputs {
			if strings.Contains(in.name, *only) {
				row(in.name, in.measure(*job)[0])
			}
		}
		return
	}
	table("The first Build in a process", "Input | Time", func() {
		for _, in := range []input{inputs[0], inputs[3], inputs[6], inputs[7]} {
			// ParseSpec would make the tables early, to tell output-only fields from unknown ones.
			work, start := in.jobs()["first"](), time.Now()
			work()
			row(in.name, cost{time: time.Since(start)})
		}
	})
	table("The goals", "Input | No change | One change | No change from bytes | Unmarshal | Marshal", func() {
		for _, in := range inputs {
			c := in.measure("no change", "peer", "one change", "peer, changed", "no change from bytes", "json.Unmarshal",
				"fieldmask.Unmarshal", "fieldmask.Marshal", "json.Marshal")
			row(in.name, c[0].against(c[1]), c[2].against(c[3]), c[4].against(c[5]), c[6].against(c[5]), c[7].against(c[8]))
		}
	})
	table("No change, with the Spec spelled otherwise", "Input | Lists reversed | Relative links | No priorities", func() {
		for _, in := range inputs[:6] {
			c := in.measure("peer", "reversed", "relative links", "no priorities")
			row(in.name, times(c[0].over(c[1])), times(c[0].over(c[2])), times(c[0].over(c[3])))
		}
	})
	table("One change, other ways", "Input | From bytes | Through Google's encoder | Every item changed", func() {
		for _, in := range inputs {
			c := in.measure("peer, changed", "one change from bytes", "one change, Google's encoder", "all changed")
			row(in.name, c[1].against(c[0]), c[2].against(c[0]), c[3])
		}
	})
	table("With a Record", "Input | No change | Read from its text | One change, and the next Record | Plan.Undo", func() {
		for _, in := range inputs {
			c := in.measure("no change", "no change with a Record", "no change, Record as text", "one change with a Record", "Undo")
			row(in.name, fmt.Sprintf("%s, %.2fx", c[1], c[1].over(c[0])), c[2], c[3], c[4])
		}
	})
	table("Ten times the input", "From | To | Spec | Time | Growth in time | In bytes", growth)
	table("Other ways in", "Input | ParseSpec, JSON | YAML | Plan.String | Reconcile", func() {
		for _, in := range inputs {
			c := in.measure("ParseSpec JSON", "ParseSpec YAML", "String", "Reconcile")
			row(in.name, c[0], c[1], c[2], c[3])
		}
	})
	table("The router", "Input | NewRouter | Resolve", func() {
		for _, in := range append(inputs[3:6:6], routeRules(2000, 1000)) {
			c := in.measure("NewRouter", "Resolve")
			row(in.name, c[0], c[1])
		}
	})
	callTables(inputs)
}

func growth() {
	for _, pair := range [][2]input{
		{backends(500), backends(5000)},
		{routeRules(2000, 100), routeRules(20000, 100)},
		{routeRules(100, 100), routeRules(1000, 1000)},
		{routeRules(2000, 1000), routeRules(20000, 1000)},
	} {
		for _, job := range []string{"no change", "reversed", "one change", "all changed"} {
			c := measure(pair[0].jobs()[job](), pair[1].jobs()[job]())
			row(pair[0].name, pair[1].name, job, c[1], times(c[1].over(c[0])), times(c[1].bytes/c[0].bytes))
		}
	}
}
