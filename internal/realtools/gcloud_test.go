package realtools

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/gcpupdate/gcpupdate/gcptest"
)

// A gcloud is Google's command line tool, with a fake of its own and no credentials.
type gcloud struct {
	t    *testing.T
	fake *gcptest.Server
	path string
	// folder is where the commands run.
	folder string
	env    []string
}

func newGcloud(t *testing.T) *gcloud {
	g := &gcloud{t: t, path: tool(t, "gcloud"), folder: t.TempDir(), fake: gcptest.NewServer()}
	t.Cleanup(g.fake.Close)
	g.fake.CheckLinks()
	g.fake.SetOperationTime(time.Millisecond) // gcloud sleeps for seconds between polls.
	g.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + g.folder, "CLOUDSDK_CONFIG=" + t.TempDir(),
		"CLOUDSDK_PYTHON=" + tool(t, "python3"), "CLOUDSDK_CORE_PROJECT=demo",
	}
	set := func(value, prefix string, names ...string) {
		for _, name := range names {
			g.env = append(g.env, prefix+name+"="+value)
		}
	}
	set(g.fake.URL()+"/compute/v1/", "CLOUDSDK_API_ENDPOINT_OVERRIDES_", "COMPUTE")
	set(g.fake.URL()+"/", "CLOUDSDK_API_ENDPOINT_OVERRIDES_", "CONTAINER", "SERVICEUSAGE", "CLOUDRESOURCEMANAGER")
	set(strings.TrimPrefix(g.fake.URL(), "http://"), "GCE_METADATA_", "ROOT", "HOST", "IP")
	set("false", "CLOUDSDK_CORE_", "CHECK_GCE_METADATA", "SHOULD_PROMPT_TO_ENABLE_API")
	set("true", "CLOUDSDK_CORE_DISABLE_", "USAGE_REPORTING", "PROMPTS", "FILE_LOGGING")
	set("true", "CLOUDSDK_", "AUTH_DISABLE_CREDENTIALS", "COMPONENT_MANAGER_DISABLE_UPDATE_CHECK", "SURVEY_DISABLE_PROMPTS")
	return g
}

// try runs a command, whose arguments hold no spaces.
func (g *gcloud) try(command string) (stdout, stderr string, err error) {
	g.t.Helper()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(g.t.Context(), g.path, strings.Fields(command)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = g.folder, g.env, &out, &errOut
	err = cmd.Run()
	g.t.Log("gcloud", command)
	return out.String(), errOut.String(), err
}

// run returns what a command prints. The command must succeed.
func (g *gcloud) run(command string) string {
	g.t.Helper()
	stdout, stderr, err := g.try(command)
	if err != nil {
		g.t.Fatalf("%v\n%s", err, stderr)
	}
	return stdout
}

// prints runs a command, and compares the words that it prints.
func (g *gcloud) prints(command, want string) {
	g.t.Helper()
	if got := strings.Join(strings.Fields(g.run(command)), " "); got != want {
		g.t.Errorf("got %q, want %q", got, want)
	}
}

// fails runs a command that must fail, and say why.
func (g *gcloud) fails(command, why string) {
	g.t.Helper()
	if _, stderr, err := g.try(command); err == nil || !strings.Contains(stderr, why) {
		g.t.Errorf("got %v, want a failure that says %q:\n%s", err, why, stderr)
	}
}
