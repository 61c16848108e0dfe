// Package commands is everything that Fleshwound can be asked to do, with no
// knowledge of Discord: a [wire.Request] goes in, and a [wire.Reply] of cards comes out.
//
// Each command is declared once, with its options, help and handler side by
// side. [Service.Run] is the one door to all of them. It locks the game,
// checks permissions, runs the handler on copies of the records, puts the
// events into words for each audience, commits, and only then returns.
package commands
