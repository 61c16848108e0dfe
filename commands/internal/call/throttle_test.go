package call

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"

	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

func TestServersTakeTurnsAtCostlyWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		throttle := NewThrottle()
		throttle.places = semaphore.NewWeighted(1)
		var order []string
		for _, server := range []id.Guild{"a", "a", "a", "a", "a", "b"} {
			go func() {
				done, err := throttle.Admit(t.Context(), Origin{Place: wire.Place{Guild: server}})
				throttle.mu.Lock()
				order = append(order, string(server)+map[error]string{errOwnQueue: " full", errBusy: " busy"}[err])
				throttle.mu.Unlock()
				if err == nil {
					time.Sleep(4 * time.Second)
					done()
				}
			}()
			synctest.Wait()
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		// The fifth finds its server's queue full, and the fourth has waited too long.
		if got, want := strings.Join(order, ", "), "a, a full, b, a, a, a full"; got != want || len(throttle.queues) > 0 {
			t.Errorf("order = %s, want %s, with %d queues left", got, want, len(throttle.queues))
		}
	})
}
