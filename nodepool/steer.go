package nodepool

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"google.golang.org/api/container/v1"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
	"github.com/gcpupdate/gcpupdate/internal/api/gke"
	"github.com/gcpupdate/gcpupdate/internal/apply"
	"github.com/gcpupdate/gcpupdate/internal/report"
)

// CancelUpgrade stops the pool's running upgrade, which is any update that GKE rolls out, and waits
// until it has stopped. Nodes stay as they are: follow it with [Client.RollBackUpgrade], or resume with a Spec.
//
// With no upgrade running, the Result has only a warning. One that is deleting its blue pool is
// [gcpupdate.ErrInvalid], and one that succeeds before it can be stopped is [gcpupdate.ErrConflict].
func (c *Client) CancelUpgrade(ctx context.Context, name string) (gcpupdate.Result, error) {
	return c.steer(ctx, name, (*steering).cancel)
}

// RollBackUpgrade takes the nodes back to where a cancelled or failed upgrade began, and waits for that.
// It honours PodDisruptionBudgets, which GKE by itself does not, unless [Builder.IgnoreDisruptionBudgets] is set.
//
// With no such upgrade, the Result has only a warning. One that still runs is [gcpupdate.ErrBusy]:
// cancel it first. The autoscaled kind of blue-green has no rollback, which is [gcpupdate.ErrInvalid].
func (c *Client) RollBackUpgrade(ctx context.Context, name string) (gcpupdate.Result, error) {
	return c.steer(ctx, name, (*steering).rollBack)
}

// CompleteUpgrade skips the rest of a blue-green upgrade's soak, and waits until the blue pool
// is gone. GKE deletes that without regard to PodDisruptionBudgets, and there is no rollback after it.
//
// With no upgrade under way, the Result has only a warning. One that has not reached its soak, or has none, is [gcpupdate.ErrInvalid].
func (c *Client) CompleteUpgrade(ctx context.Context, name string) (gcpupdate.Result, error) {
	return c.steer(ctx, name, (*steering).complete)
}

const (
	phaseField        = "updateInfo.blueGreenInfo.phase"
	soaking, deleting = "NODE_POOL_SOAKING", "DELETING_BLUE_POOL"
)

// A steering is one call on a pool's upgrade.
type steering struct {
	session *apply.Session
	builder Builder
	// pool and upgrades are of the latest look.
	pool     *pool
	upgrades []*api.Operation

	problems report.Report
	result   gcpupdate.Result
}

func (c *Client) steer(ctx context.Context, name string, act func(*steering, context.Context) error) (gcpupdate.Result, error) {
	s := &steering{builder: c.builder, problems: report.Report{Overrule: c.builder.Overrule}}
	err := c.loop().Inspect(ctx, name, func(session *apply.Session, _ *pool) error {
		s.session = session
		if err := s.look(ctx); err != nil {
			return err
		}
		return act(s, ctx)
	})
	s.result.Warnings, s.result.Record = s.problems.Warnings, c.builder.Record
	return s.result, err
}

// look reads the pool last, so that its phase is no older than the operations.
func (s *steering) look(ctx context.Context) (err error) {
	read, name := s.session.Reader(gke.Driver), s.session.Name()
	if s.upgrades, err = gke.Upgrades(ctx, read, name); err != nil {
		return err
	}
	s.pool = new(pool)
	return read(ctx, name.String(), s.pool)
}

func (s *steering) phase() string { return orEmpty(orEmpty(s.pool.UpdateInfo).BlueGreenInfo).Phase }

// find returns the latest upgrade that meets a condition, or nil.
func (s *steering) find(is func(*api.Operation) bool) *api.Operation {
	for _, op := range slices.Backward(s.upgrades) {
		if is(op) {
			return op
		}
	}
	return nil
}

func isRunning(op *api.Operation) bool { return !op.Done }

func hasFailed(op *api.Operation) bool { return op.Failure != nil }

func (s *steering) cancel(ctx context.Context) error {
	say, upgrade := s.problems.At(nil), s.find(isRunning)
	if upgrade == nil {
		say.Warnf("", "nothing was cancelled, since no upgrade of the pool is running")
		return nil
	}
	if s.phase() == deleting {
		say.Refusef(phaseField, "is %s, in which GKE no longer cancels an upgrade", deleting)
	}
	to, err := gke.Driver.ParseOperation(s.session.Name().Location() + "/operations/" + upgrade.ID)
	if err := cmp.Or(s.problems.Err(), err); err != nil {
		return err
	}
	request := gcpupdate.Request{Call: gcpupdate.Cancel, Disruption: gcpupdate.KeepsNodes, Body: &container.CancelOperationRequest{Name: to.String()}}
	goesOn := func(op *api.Operation) bool { return op.ID == upgrade.ID && !op.Done && op.Status != "ABORTING" }
	hasStopped := func() (bool, error) {
		err := s.look(ctx)
		return err == nil && s.find(goesOn) == nil, err
	}
	if goesOn(upgrade) {
		if _, err := s.session.Command(ctx, apply.Command{Request: request, To: to, Arrived: hasStopped}); err != nil {
			if stopped, _ := hasStopped(); !stopped { // GKE also refuses to cancel what has just ended.
				return s.account(request, "", err)
			}
		}
	}
	end, err := s.session.WaitFor(ctx, upgrade)
	if err == nil && end.Failure == nil {
		err = fmt.Errorf("%w: the upgrade succeeded before it could be stopped, so only a downgrade takes it back", gcpupdate.ErrConflict)
	}
	return s.account(request, end.Operation, err)
}

func (s *steering) rollBack(ctx context.Context) error {
	say := s.problems.At(nil)
	switch running, failed := s.find(isRunning), s.find(hasFailed); {
	case running != nil:
		return fmt.Errorf("%w: %s still upgrades %s, or rolls it back: cancel that, or wait for it", gcpupdate.ErrBusy, api.Brief(running.ID), s.session.Name())
	case s.phase() != "":
	case failed == nil:
		say.Warnf("", "nothing was rolled back, since GKE lists no cancelled or failed upgrade of the pool: only a downgrade takes back one that succeeded")
		return nil
	case failed != s.upgrades[len(s.upgrades)-1]:
		say.Warnf("", "an update has succeeded since the last upgrade that did not, so GKE may find nothing to roll back")
	}
	if rollsByAutoscaler(s.pool) {
		say.Refusef("upgradeSettings.blueGreenSettings.autoscaledRolloutPolicy", "has no rollback: downgrade the pool instead")
	}
	if err := s.problems.Err(); err != nil {
		return err
	}
	name, earlier := s.session.Name(), s.upgrades
	request := gcpupdate.Request{Call: gcpupdate.Rollback, Disruption: gcpupdate.RecreatesNodes, Body: &container.RollbackNodePoolUpgradeRequest{
		Name: name.String(), RespectPdb: !s.builder.IgnoreDisruptionBudgets,
	}}
	var rollback *api.Operation
	reply, err := s.session.Command(ctx, apply.Command{Request: request, To: name, Queues: true, Arrived: func() (bool, error) {
		err := s.look(ctx)
		rollback = s.find(func(op *api.Operation) bool {
			return !slices.ContainsFunc(earlier, func(known *api.Operation) bool { return known.ID == op.ID })
		})
		return rollback != nil, err
	}})
	if err == nil && rollback == nil {
		rollback, err = gke.Driver.DecodeOperation(reply)
	}
	if err != nil {
		return s.account(request, "", err)
	}
	return s.finish(ctx, request, rollback)
}

func (s *steering) complete(ctx context.Context) error {
	say, upgrade, phase := s.problems.At(nil), s.find(isRunning), s.phase()
	switch {
	case phase == soaking, phase == deleting:
	case phase != "":
		say.Refusef(phaseField, "is %s, and GKE completes an upgrade only in %s", api.Brief(phase), soaking)
	case upgrade != nil:
		say.Refusef(phaseField, "is absent: the running upgrade is not blue-green, so it has no soak to skip")
	default:
		say.Warnf("", "nothing was completed, since no upgrade of the pool is under way")
		return nil
	}
	if err := s.problems.Err(); err != nil {
		return err
	}
	request := gcpupdate.Request{Call: gcpupdate.CompleteUpgrade, Disruption: gcpupdate.RecreatesNodes, Body: new(container.CompleteNodePoolUpgradeRequest)}
	if phase != deleting {
		_, err := s.session.Command(ctx, apply.Command{Request: request, To: s.session.Name(), Arrived: func() (bool, error) {
			err := s.look(ctx)
			return err == nil && slices.Contains([]string{deleting, ""}, s.phase()) && s.phase() != phase, err
		}})
		if err != nil {
			return s.account(request, "", err)
		}
	}
	if upgrade == nil { // It was cancelled in its soak, and the call gives no operation.
		say.Warnf("", "GKE lists no running operation to wait for, so the blue pool may not be gone yet")
		return s.account(request, "", nil)
	}
	return s.finish(ctx, request, upgrade)
}

// finish waits for an operation that is to succeed.
func (s *steering) finish(ctx context.Context, request gcpupdate.Request, op *api.Operation) error {
	end, err := s.session.WaitFor(ctx, op)
	return s.account(request, end.Operation, cmp.Or(err, end.Failure))
}

// account puts a request in the Result, or in an error.
func (s *steering) account(request gcpupdate.Request, operation string, err error) error {
	if err != nil {
		return &gcpupdate.ApplyError{Failed: request, Operation: operation, Err: err}
	}
	s.result.Done, s.result.Operations = []gcpupdate.Request{request}, []string{operation}
	return nil
}
