// Package bot is Fleshwound's front ends, with one function for each
// subcommand of the binary: the bot on Discord, the console and the demo. All
// of them run the same commands.
package bot
