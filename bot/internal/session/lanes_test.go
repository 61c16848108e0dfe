package session

import (
	"testing"
	"testing/synctest"
)

// The bubble also fails the test if a goroutine outlives close.
func TestABurstLeavesFewSparesAndTheyAreUsedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l lanes
		defer l.close()
		burst := func(jobs, wantIdle int) {
			release := make(chan struct{})
			for range jobs {
				l.add("", func() func() { return func() { <-release } })
			}
			synctest.Wait()
			if len(l.spares) != wantIdle {
				t.Errorf("%d spares are idle during %d jobs, want %d", len(l.spares), jobs, wantIdle)
			}
			close(release)
			synctest.Wait()
		}
		burst(3*maxSpares, 0)
		burst(1, maxSpares-1)
	})
}
