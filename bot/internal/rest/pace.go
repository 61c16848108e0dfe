package rest

import (
	"context"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// Discord allows 50 requests in any second: a burst and a second's refill
	// must not add up to more.
	perSecond, burst = 35, 15
	// longestWait is the longest rate limit that a call sits out.
	longestWait = 30 * time.Second
	everyRoute  = "*"
)

// A pacer keeps calls within the rate limits, since too many 429s ban the
// bot's address.
type pacer struct {
	overall *rate.Limiter

	mu sync.Mutex
	// spent holds when each exhausted route opens again.
	spent map[string]time.Time
}

func newPacer() *pacer {
	return &pacer{overall: rate.NewLimiter(perSecond, burst), spent: map[string]time.Time{}}
}

// wait returns when a call on route may go. The empty route never waits.
func (p *pacer) wait(ctx context.Context, route string) error {
	if route == "" {
		return nil
	}
	p.mu.Lock()
	pause := max(time.Until(p.spent[route]), time.Until(p.spent[everyRoute]))
	p.mu.Unlock()
	if pause > longestWait {
		return &Error{Status: http.StatusTooManyRequests, reason: "rate limited for " + pause.Round(time.Second).String()}
	}
	if err := sleep(ctx, pause); err != nil {
		return err
	}
	return p.overall.Wait(ctx)
}

// hold closes a route for a while.
func (p *pacer) hold(route string, pause time.Duration) {
	if pause <= 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(p.spent, func(_ string, opens time.Time) bool { return opens.Before(now) })
	p.spent[route] = now.Add(pause)
}
