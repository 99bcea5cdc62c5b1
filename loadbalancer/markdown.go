package loadbalancer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpupdate/gcpupdate/internal/link"
	"github.com/gcpupdate/gcpupdate/internal/text"
)

// Markdown returns the plan for a pull request: a Mermaid picture of hosts, services and checks, and then the stages. It holds no secret.
func (p *Plan) Markdown() string {
	var b strings.Builder
	if p.Empty() {
		b.WriteString("No changes.\n")
	} else {
		b.WriteString(draw(p.resources).markdown())
	}
	for i, stage := range p.stages {
		fmt.Fprintf(&b, "\n### Stage %d\n\n%s", i+1, fenced("text", describe(stage)))
	}
	if len(p.warnings) > 0 {
		fmt.Fprintf(&b, "\n### Warnings\n\n%s", fenced("text", p.warningLines()))
	}
	return b.String()
}

// fenced returns a block of code that nothing in the lines can end.
func fenced(language, lines string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(lines, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + lines + fence + "\n"
}

// A node is a box of the picture. Its key is a resource's path, or for hosts their map's path and their label.
type node struct{ key, label, shape string }

// An arrow is a link, with its use on each side of the plan.
type arrow struct {
	from, to node
	uses     [2]use
}

type picture struct {
	arrows  []*arrow
	byEnds  map[[2]node]*arrow
	changed []node
	actions map[string]Action
}

var shapes = map[string]string{healthChecks: `{{"%s"}}`, urlMaps: `(["%s"])`}

func nodeOf(name link.Name) node {
	label := name.ID
	if region, isRegional := strings.CutPrefix(name.Scope, "regions/"); isRegional {
		label += " in " + region
	}
	return node{name.String(), label, cmp.Or(shapes[name.Collection], `["%s"]`)}
}

func draw(resources []*resource) *picture {
	p := &picture{byEnds: map[[2]node]*arrow{}, actions: map[string]Action{}}
	for _, r := range slices.Backward(resources) {
		for i, s := range []*state{r.before, r.after} {
			if s != nil {
				p.addLinks(r, s, i)
			}
		}
		if r.changes() {
			p.actions[r.path] = (&write{before: r.before, after: r.after}).action()
		}
		if r.changes() && r.name.Collection != urlMaps {
			p.changed = append(p.changed, nodeOf(r.name))
		}
	}
	return p
}

func (p *picture) addLinks(r *resource, s *state, side int) {
	hosts := hostNodes(r, s)
	for _, ref := range s.refs {
		from, isReached := hosts[ref.matcher]
		isTest := ref.field[0].Name == "tests"
		if !isReached || isTest {
			continue
		}
		ends := [2]node{from, nodeOf(ref.target)}
		if p.byEnds[ends] == nil {
			p.byEnds[ends] = &arrow{from: ends[0], to: ends[1]}
			p.arrows = append(p.arrows, p.byEnds[ends])
		}
		p.byEnds[ends].uses[side] = max(p.byEnds[ends].uses[side], ref.use)
	}
}

// hostNodes returns where the arrows of each path matcher start. The name "" stands for the resource itself.
func hostNodes(r *resource, s *state) map[string]node {
	own := nodeOf(r.name)
	if s.urlMap == nil {
		return map[string]node{"": own}
	}
	hosts := map[string][]string{"": {"other hosts"}}
	for _, rule := range present(s.urlMap.HostRules) {
		hosts[rule.PathMatcher] = append(hosts[rule.PathMatcher], rule.Hosts...)
	}
	nodes := map[string]node{}
	for matcher, names := range hosts {
		const shown = 3
		slices.Sort(names)
		label := strings.Join(names[:min(len(names), shown)], ", ")
		if len(names) > shown {
			label += fmt.Sprintf(" and %d more", len(names)-shown)
		}
		nodes[matcher] = node{r.path + " " + label, label + " (" + own.label + ")", own.shape}
	}
	return nodes
}

// maxShown keeps a picture readable, and within Mermaid's limits of 500 edges and 50,000 characters.
const maxShown = 100

func (p *picture) markdown() string {
	arrows := p.arrows
	if len(arrows) > maxShown {
		arrows = slices.DeleteFunc(slices.Clone(arrows), func(a *arrow) bool { return a.uses[0] == a.uses[1] })
		arrows = arrows[:min(len(arrows), maxShown)]
	}
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	ids := map[node]string{}
	declare := func(n node) string {
		if ids[n] == "" {
			ids[n] = fmt.Sprint("n", len(ids)+1)
			label, class := n.label, ""
			if action := p.actions[n.key]; action != "" {
				label, class = label+" ("+string(action)+")", ":::"+string(action)+"d"
			}
			fmt.Fprintf(&b, "  %s"+n.shape+"%s\n", ids[n], mermaidText(label), class)
		}
		return ids[n]
	}
	for _, a := range arrows {
		from, to := declare(a.from), declare(a.to)
		fmt.Fprintf(&b, "  %s %s %s\n", from, a.line(), to)
	}
	for _, n := range p.changed[:min(len(p.changed), maxShown)] {
		declare(n)
	}
	b.WriteString("  classDef created stroke:#2da44e,stroke-width:3px\n  classDef updated stroke:#bf8700,stroke-width:3px\n  classDef deleted stroke:#cf222e,stroke-dasharray:4\n")
	picture := fenced("mermaid", b.String())
	if len(arrows) < len(p.arrows) {
		picture += fmt.Sprintf("\nThe picture shows %d of %d links.\n", len(arrows), len(p.arrows))
	}
	return picture
}

func (a *arrow) line() string {
	switch was, now := a.uses[0], a.uses[1]; {
	case now == unused:
		return "-. removed .->"
	case now == named:
		return "-. standby .->"
	case was != served:
		return "== new ==>"
	}
	return "-->"
}

// mermaidText writes as an entity each character that Mermaid, its Markdown or HTML could take for syntax.
func mermaidText(label string) string {
	var b strings.Builder
	for _, r := range text.Safe(label) {
		if strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,-()", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
