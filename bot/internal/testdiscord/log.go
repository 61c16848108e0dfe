package testdiscord

import (
	"log/slog"
	"strings"
	"sync"
)

// interactionToken begins the token of every interaction.
const interactionToken = "interaction-token-"

// A Log collects what a bot logs. It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

// NewLog returns a log that fails the test if a token ever reaches it, and
// that is shown when the test fails.
func (s *Server) NewLog() *Log {
	l := &Log{}
	s.t.Cleanup(func() {
		if text := l.String(); strings.Contains(text, Token) || strings.Contains(text, interactionToken) {
			s.t.Error("a token reached the log")
		}
		if s.t.Failed() {
			s.t.Logf("the bot's log:\n%s", l)
		}
	})
	return l
}

// Logger returns a logger that writes every level to l.
func (l *Log) Logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(l, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}
