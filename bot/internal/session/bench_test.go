package session

import (
	"fmt"
	"testing"

	"fleshwound/commands/wire"
)

// BenchmarkRoundTrip times a command that does nothing, from typing to reply.
// It includes the test Discord's share of the work.
func BenchmarkRoundTrip(b *testing.B) {
	f := start(b, Timing{}, func(wire.Request) wire.Reply { return replying(public("ok")) })
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		f.User(fmt.Sprint("user", n/commandLimit)).Type("/say what:2d6")
	}
}
