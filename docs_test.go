package gcpupdate_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gcpupdate/gcpupdate/backendservice"
	"github.com/gcpupdate/gcpupdate/healthcheck"
	"github.com/gcpupdate/gcpupdate/internal/plantest"
	"github.com/gcpupdate/gcpupdate/loadbalancer"
	"github.com/gcpupdate/gcpupdate/nodepool"
	"github.com/gcpupdate/gcpupdate/urlmap"
)

// A block of Go in the docs is the body of a function that sees these packages and variables.
var imports = strings.Fields(strings.ReplaceAll(`context errors fmt log/slog net/http/httptest sync/atomic time
	github.com/google/go-cmp/cmp google.golang.org/api/compute/v1 google.golang.org/api/container/v1 google.golang.org/protobuf/types/known/fieldmaskpb
	google.golang.org/protobuf/proto ~/cloudproto
	~ ~/backendservice ~/healthcheck ~/urlmap ~/nodepool ~/loadbalancer ~/fieldmask ~/fieldmask/wirecmp ~/gcptest ~/internal/schema`, "~", "github.com/gcpupdate/gcpupdate"))

const variables = `var (
	ctx context.Context; name string; stored []byte; allKnown bool; computeService *compute.Service
	service *compute.BackendService; desiredService, prior *backendservice.Spec; services *backendservice.Client
	check *compute.HealthCheck; checks *healthcheck.Client
	urlMap *compute.UrlMap; desiredMap *urlmap.Spec
	pool *container.NodePool; desiredPool *nodepool.Spec; pools *nodepool.Client
	balancers *loadbalancer.Client; release *loadbalancer.Spec
	status struct{ Operation string; Record gcpupdate.Record }; storeStatus func() error
)`

// inDocs calls visit with each match of a pattern in the manual.
func inDocs(t *testing.T, pattern string, visit func(page string, line int, groups []string)) {
	found := 0
	for _, page := range append(plantest.Must(filepath.Glob("docs/*.md")), "README.md") {
		text, re := string(plantest.Must(os.ReadFile(page))), regexp.MustCompile(pattern)
		for _, at := range re.FindAllStringIndex(text, -1) {
			found++
			visit(page, 1+strings.Count(text[:at[0]], "\n"), re.FindStringSubmatch(text[at[0]:at[1]])[1:])
		}
	}
	if found == 0 {
		t.Errorf("the docs have nothing that matches %s", pattern)
	}
}

func TestGoInDocsCompiles(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-export", "-f", "{{.ImportPath}}={{.Export}}"}, imports...)...)
	exports, header := map[string]string{}, "package docs\n"
	for line := range strings.Lines(string(plantest.Must(list.Output()))) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[path], header = file, header+fmt.Sprintf("import %q\n", path)
	}
	files := token.NewFileSet()
	config := types.Config{
		Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }),
		Error: func(err error) {
			if !strings.Contains(err.Error(), "and not used") {
				t.Error(err)
			}
		},
	}
	inDocs(t, "(?s)```go\n(.*?)```", func(page string, line int, code []string) {
		source := fmt.Sprintf("%s%s\nfunc _() error {\n//line %s:%d\n%sreturn nil\n}", header, variables, page, line+1, code[0])
		if file, err := parser.ParseFile(files, "", source, 0); err != nil {
			t.Error(err)
		} else {
			_, _ = config.Check("docs", files, []*ast.File{file}, nil) // Config.Error gets each error.
		}
	})
}

func TestYAMLInDocsIsASpec(t *testing.T) {
	inDocs(t, "(?s)```yaml\n(.*?)```", func(page string, line int, doc []string) {
		_, asService := backendservice.ParseSpec([]byte(doc[0]))
		_, asMap := urlmap.ParseSpec([]byte(doc[0]))
		_, asPool := nodepool.ParseSpec([]byte(doc[0]))
		_, asCheck := healthcheck.ParseSpec([]byte(doc[0]))
		_, asRelease := loadbalancer.ParseSpec([]byte(doc[0]))
		if asService != nil && asMap != nil && asPool != nil && asCheck != nil && asRelease != nil {
			t.Errorf("%s:%d: %v", page, line, errors.Join(asService, asMap, asPool, asCheck, asRelease))
		}
	})
}

func TestLinksInDocsLeadSomewhere(t *testing.T) {
	inDocs(t, `\]\(([\w./]+\.\w+)#?([\w-]*)\)`, func(page string, line int, link []string) {
		text, err := os.ReadFile(filepath.Join(filepath.Dir(page), link[0]))
		heading := regexp.MustCompile("(?im)^#+ " + strings.ReplaceAll(link[1], "-", ".") + "$")
		if err != nil || link[1] != "" && !heading.Match(text) {
			t.Errorf("%s:%d: the link to %q is broken", page, line, link)
		}
	})
}
