package commands

func tribe8Commands() []command { return nil }
