// Package compat holds the tests that keep every release's slash commands and
// settings working, and nothing that the bot uses. They compare
// the code with the baselines in bot/testdata/releases. A release adds its own:
//
//	go test ./bot/internal/compat -run Record -release 3
package compat
