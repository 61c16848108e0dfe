package testdiscord

import (
	"fmt"
	"os"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// Main runs a package's tests, and fails them if they leave a goroutine. It
// waits longer than goleak would, since discordgo sleeps for a second in Close.
func Main(m *testing.M) {
	if status := m.Run(); status != 0 {
		os.Exit(status)
	}
	leaks := goleak.Find()
	for deadline := time.Now().Add(patience); leaks != nil && time.Now().Before(deadline); {
		leaks = goleak.Find()
	}
	if leaks != nil {
		fmt.Fprintln(os.Stderr, leaks)
		os.Exit(1)
	}
}
