package commands

import "fleshwound/commands/internal/call"

// Env lets the tests, which play from outside, at the service's insides.
func (s *Service) Env() *call.Env { return &s.env }
