// Package bot is Fleshwound's front ends, with one function for each
// subcommand of the binary: the bot on Discord, the console and the demo, which
// all run the same commands, and the tools of whoever hosts it.
package bot
