package commands

func oldschoolCommands() []command { return nil }
