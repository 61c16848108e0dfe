package monitor

import (
	"context"
	"errors"
	"time"

	"fleshwound/bot/internal/session"
	"fleshwound/bot/internal/store"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// Service returns a service whose commands are counted and timed.
func (m *Monitor) Service(service session.Service, specs []wire.Spec) session.Service {
	known := map[string]bool{}
	for _, spec := range specs {
		known[spec.Name] = true
	}
	return measuredService{service, m, known}
}

type measuredService struct {
	session.Service
	monitor *Monitor
	known   map[string]bool
}

func (s measuredService) Run(ctx context.Context, r wire.Request) wire.Reply {
	began := time.Now()
	reply := s.Service.Run(ctx, r)
	s.monitor.commandSeconds.Observe(time.Since(began).Seconds())

	name := "unknown"
	switch {
	case s.known[r.Command]:
		name = r.Command
	case r.Control != "":
		name = "control"
	}
	outcome := "ok"
	switch {
	case reply.Fault != nil:
		outcome = "failed"
	case reply.Duplicate:
		outcome = "duplicate"
	case reply.Refusal != "":
		outcome = "refused"
	}
	s.monitor.commands.WithLabelValues(name, outcome).Inc()
	return reply
}

// Store returns a store whose commits are counted and timed.
func (m *Monitor) Store(games store.Store) store.Store { return measuredStore{games, m} }

type measuredStore struct {
	store.Store
	monitor *Monitor
}

func (s measuredStore) Commit(ctx context.Context, change storage.Change) error {
	began := time.Now()
	err := s.Store.Commit(ctx, change)
	s.monitor.commitSeconds.Observe(time.Since(began).Seconds())

	outcome := "ok"
	switch {
	case errors.Is(err, storage.ErrConflict):
		outcome = "conflict"
	case errors.Is(err, storage.ErrDuplicate):
		outcome = "duplicate"
	case err != nil:
		outcome = "failed"
	}
	s.monitor.commits.WithLabelValues(outcome).Inc()
	return err
}
