// Package load holds the load benchmarks, and nothing that the bot uses. They
// run the real binary and a bot that only answers against a bare Discord on
// loopback, and are bounded in count and time. See docs/performance.md.
package load
