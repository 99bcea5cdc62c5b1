package apply

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/googleapis/gax-go/v2"

	"github.com/gcpupdate/gcpupdate"
	"github.com/gcpupdate/gcpupdate/internal/api"
)

// A backoff gives random pauses under a ceiling that doubles. Each is at least
// half of its ceiling, so that their sum has a floor, which gax.Backoff's lacks.
type backoff struct{ ceiling, limit time.Duration }

func (b *backoff) next() time.Duration {
	pause := b.ceiling - rand.N(b.ceiling/2+1)
	b.ceiling = min(2*b.ceiling, b.limit)
	return pause
}

// backoff returns one whose ceiling goes from first to last times Options.Pause.
func (s *Session) backoff(first, last time.Duration) backoff {
	unit := cmp.Or(max(s.options.Pause, 0), 100*time.Millisecond)
	return backoff{first * unit, last * unit}
}

// A patience paces and bounds the tries of one request.
type patience struct {
	session      *Session
	usual, quota backoff
	// tries is how many are left. One that only waits for another writer counts as an eighth.
	tries float64
}

func (s *Session) patience() *patience {
	// By default, the nine pauses for a quota add up to 75 seconds or more.
	return &patience{s, s.backoff(1, 50), s.backoff(10, 300), float64(cmp.Or(max(s.options.Attempts, 0), 10))}
}

// pause waits before the next try. It returns the cause once there is none left.
func (p *patience) pause(ctx context.Context, stage gcpupdate.Stage, cause error) error {
	cost, pace := 1.0, &p.usual
	switch fault := api.FaultOf(cause); {
	case stage == gcpupdate.Replanning, fault == api.Busy:
		cost = 1.0 / 8
	case fault == api.Throttled:
		pace = &p.quota
	}
	if p.tries -= cost; p.tries <= 0 {
		return fmt.Errorf("giving up: %w", cause)
	}
	if ctx.Err() == nil {
		p.session.emit(ctx, stage, "", cause.Error())
	}
	if err := sleep(ctx, max(pace.next(), api.RetryAfter(cause))); err != nil {
		return fmt.Errorf("%w (the last try: %v)", err, cause) //nolint:errorlint // The last try's kind is not the outcome's.
	}
	return nil
}

// sleep fails under a context that has ended, however short the pause.
func sleep(ctx context.Context, pause time.Duration) error {
	return cmp.Or(ctx.Err(), gax.Sleep(ctx, pause))
}
