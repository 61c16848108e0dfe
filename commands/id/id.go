// Package id has a type for each kind of identifier, so that one cannot be
// passed for another. Discord fills them with snowflakes, the console with
// names.
package id

// User identifies a person.
type User string

// Channel identifies a channel or a thread.
type Channel string

// Guild identifies a server.
type Guild string

// Message identifies a posted message.
type Message string

// Interaction identifies one use of a command or control.
type Interaction string

// Game identifies a campaign.
type Game string
