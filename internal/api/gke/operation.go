package gke

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"google.golang.org/api/googleapi"

	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/link"
)

type operation struct {
	Name, OperationType, Status, StatusMessage, Detail, TargetLink, StartTime string
	Error                                                                     struct {
		Code    int
		Message string
	}
	ClusterConditions, NodepoolConditions []struct{ Message string }
}

// httpCodes holds the HTTP status of the gRPC codes that say more than "internal error".
var httpCodes = map[int]int{1: 499, 3: 400, 4: 504, 5: 404, 6: 409, 7: 403, 8: 429, 9: 400, 10: 409, 11: 400, 12: 501, 14: 503, 16: 401}

func (o operation) done() bool { return o.Status == "DONE" }

// common gives no fault that leads to another try, since a rollout that failed may have replaced some nodes.
func (o operation) common() *api.Operation {
	op := &api.Operation{ID: o.Name, Done: o.done(), Status: o.Status, Detail: o.Detail}
	for _, condition := range slices.Concat(o.ClusterConditions, o.NodepoolConditions) {
		if condition.Message != "" {
			op.Warnings = append(op.Warnings, condition.Message)
		}
	}
	// A failure may show in the deprecated statusMessage alone.
	message := cmp.Or(o.Error.Message, o.StatusMessage)
	if failed := o.Error.Code != 0 || message != ""; op.Done && failed {
		op.Failure = &googleapi.Error{Code: cmp.Or(httpCodes[o.Error.Code], http.StatusInternalServerError), Message: message}
		if api.SaysInUse(op.Failure) { // A backend service names one of the pool's instance groups.
			op.Fault = api.InUse
		}
	}
	return op
}

func (driver) DecodeOperation(reply []byte) (*api.Operation, error) {
	var o operation
	if err := json.Unmarshal(reply, &o); err != nil {
		return nil, err
	}
	return o.common(), nil
}

func (driver) WaitPath(string) string { return "" }

// A nearness ranks an operation by how surely it is in the way of a write to a pool.
type nearness int

const (
	elsewhere nearness = iota
	inCluster          // On a node or another pool. Only some of these exclude a write.
	onCluster
	onPool
	blamed // The refusal names it.
)

// nearness compares only the end of the target, which has the project's number.
func (o operation) nearness(pool link.Name) nearness {
	cluster := "/" + pool.Owner
	switch {
	case strings.HasSuffix(o.TargetLink, cluster+"/"+pool.Collection+"/"+pool.ID):
		return onPool
	case strings.HasSuffix(o.TargetLink, cluster):
		return onCluster
	case strings.Contains(o.TargetLink, cluster+"/"):
		return inCluster
	}
	return elsewhere
}

func (o operation) started() time.Time {
	t, _ := time.Parse(time.RFC3339Nano, o.StartTime) // One without a time counts as the oldest.
	return t
}

// listOperations returns those of a location, the oldest first.
func listOperations(ctx context.Context, read api.Reader, location string) ([]operation, error) {
	var list struct{ Operations []operation }
	if err := read(ctx, location+"/operations", &list); err != nil {
		return nil, err
	}
	slices.SortStableFunc(list.Operations, func(a, b operation) int { return a.started().Compare(b.started()) })
	return list.Operations, nil
}

// Upgrades returns the upgrades of a pool that GKE still lists, the oldest first. Most updates count as one, and so does a rollback.
func Upgrades(ctx context.Context, read api.Reader, pool link.Name) (upgrades []*api.Operation, err error) {
	operations, err := listOperations(ctx, read, pool.Location())
	for _, o := range operations {
		if o.OperationType == "UPGRADE_NODES" && o.nearness(pool) == onPool {
			upgrades = append(upgrades, o.common())
		}
	}
	return upgrades, err
}

func (driver) Activity(ctx context.Context, read api.Reader, pool link.Name, refusal string) (activity api.Activity, err error) {
	operations, err := listOperations(ctx, read, pool.Location())
	if err != nil {
		return activity, err
	}
	words := strings.FieldsFunc(refusal, func(r rune) bool { return strings.ContainsRune(` .,:/"'`, r) })
	nearest := elsewhere
	for _, o := range operations {
		near := o.nearness(pool)
		if foundRunning := activity.Latest != nil && !activity.Latest.Done; near == onPool && !foundRunning {
			activity.Latest = o.common()
		}
		if near != elsewhere && slices.Contains(words, o.Name) {
			near = blamed
		}
		if !o.done() && near > nearest {
			activity.Obstacle, activity.Certain, nearest = o.common(), near > inCluster, near
		}
	}
	return activity, nil
}

func (driver) Running(ctx context.Context, read api.Reader, location string) (api.Running, error) {
	operations, err := listOperations(ctx, read, location)
	running := api.Running{}
	for _, o := range operations {
		running.Add(o.TargetLink, o.common())
	}
	return running, err
}
