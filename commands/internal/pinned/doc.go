// Package pinned holds seeded fights and forecasts with all that they showed, so
// that any change of behavior is a readable diff. It has only tests.
//
// Each testdata/NAME.txt is a script of console lines, and NAME.golden is its
// transcript. The bestiary's scripts are made from /foe list. After a change that
// is meant, rewrite the transcripts and read their diff:
//
//	go test ./commands/internal/pinned -update
package pinned
