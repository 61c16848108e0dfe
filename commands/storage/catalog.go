package storage

import "fleshwound/commands/id"

// A Home is a server, and the Discord application through which it is played.
type Home struct {
	// Application is empty if it is not known.
	Application string
	Server      id.Guild
}

// A Census counts games by their [Home.Application].
type Census map[string]int

// Unknown counts the games whose application is not known.
func (c Census) Unknown() int { return c[""] }

// Others counts the games that are known to be of any application but one.
func (c Census) Others(application string) (games int) {
	for other, count := range c {
		if other != application && other != "" {
			games += count
		}
	}
	return games
}

// Found is where a search met its text, in any order.
type Found struct {
	// Games have it in a record, and Journals in an entry.
	Games    []id.Game
	Journals []string
}
