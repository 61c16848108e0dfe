// Package game is a campaign in memory: its records, who may do and see what,
// and undo. It drives either set of rules through [System].
package game
