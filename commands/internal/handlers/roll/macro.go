package roll

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/macros"
	"fleshwound/rules/dice"
)

func macroCommands() []call.Command {
	return []call.Command{{
		Name: "macro save", Summary: "Give a roll a name, to use in /roll in any server", Example: "/macro save name:smite dice:1d8+2",
		Options: []call.Option{
			call.Text("name", "One word, such as smite").Required().UpTo(call.MaxName),
			macros.Notation("dice", "What it stands for, which may use your other macros").Required(),
		},
		Needs: call.NeedsNothing, Alone: call.Always,
		Run: saveMacro,
	}, {
		Name: "macro list", Summary: "Show your macros", Example: "/macro list",
		Needs: call.NeedsNothing, Alone: call.Always,
		Run: listMacros,
	}, {
		Name: "macro remove", Summary: "Forget one of your macros", Example: "/macro remove name:smite",
		Options: []call.Option{call.Text("name", "Which macro").Required().UpTo(call.MaxName).From(macros.Suggest)},
		Needs:   call.NeedsNothing, Alone: call.Always,
		Run: removeMacro,
	}}
}

func saveMacro(c *call.Call) (call.Outcome, error) {
	name, err := dice.MacroName(c.Options["name"])
	if err != nil {
		return call.Outcome{}, err
	}
	before, err := macros.Own(c)
	if err != nil {
		return call.Outcome{}, err
	}
	macro, after := macros.Macro{Name: name, Dice: c.Options["dice"]}, maps.Clone(before)
	after[name] = macro.Dice
	switch {
	case len(after) > max(len(before), macros.Max):
		return call.Outcome{}, fmt.Errorf("the limit is %d macros for each person: make room with /macro remove", macros.Max)
	case dice.Private(macro.Dice):
		return call.Outcome{}, fmt.Errorf("a macro cannot make a roll private: leave out the p, and type /roll dice:p %s", name)
	}
	if err := tryMacro(name, after); err != nil {
		return call.Outcome{}, err
	}
	if err := macros.Save(c.Ctx, c.Env.Store, c.Caller.ID, macro); err != nil {
		return call.Outcome{}, call.SaveFault(err)
	}
	lines := []card.Text{card.Textf("%s now rolls %s, in any server and in DMs.", card.Code("/roll dice:"+name), card.Code(macro.Dice))}
	if old := before[name]; old != "" && old != macro.Dice {
		lines = append(lines, card.Textf("It was %s.", card.Code(old)))
	}
	return call.Shown(card.Card{Title: card.Textf("Saved %s", name), Lines: append(lines, broken(before, after)...), Tone: card.Good})
}

func removeMacro(c *call.Call) (call.Outcome, error) {
	before, err := macros.Own(c)
	if err != nil {
		return call.Outcome{}, err
	}
	name, _ := dice.MacroName(c.Options["name"]) // what is no name is no macro
	if before[name] == "" {
		return call.Outcome{}, errors.New("you have no macro with that name: /macro list shows yours")
	}
	if err := macros.Remove(c.Ctx, c.Env.Store, c.Caller.ID, name); err != nil {
		return call.Outcome{}, call.SaveFault(err)
	}
	after := maps.Clone(before)
	delete(after, name)
	lines := []card.Text{card.Textf("It was %s.", card.Code(before[name]))}
	return call.Shown(card.Card{Title: card.Textf("Removed %s", name), Lines: append(lines, broken(before, after)...), Tone: card.Good})
}

func listMacros(c *call.Call) (call.Outcome, error) {
	own, err := macros.Own(c)
	if err != nil {
		return call.Outcome{}, err
	}
	if len(own) == 0 {
		return call.Shown(card.Card{Title: "You have no macros", Lines: []card.Text{card.Code("/macro save name:smite dice:1d8+2") + " makes one."}})
	}
	list := card.Card{Title: card.Textf("Your macros: %d of %d", len(own), macros.Max)}
	for _, name := range slices.Sorted(maps.Keys(own)) {
		list.Lines = append(list.Lines, card.Textf("**%s** %s", name, card.Code(own[name])))
	}
	return call.Shown(list)
}

// tryMacro says why a macro cannot be rolled among others, if it cannot.
func tryMacro(name string, among map[string]string) error {
	_, err := dice.ParseWith(name, func() (map[string]string, error) { return among, nil })
	return err
}

// broken returns a line about the macros that a change has stopped, if any.
func broken(before, after map[string]string) []card.Text {
	var names []card.Text
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if tryMacro(name, after) != nil && tryMacro(name, before) == nil {
			names = append(names, card.Code(name))
		}
	}
	if names == nil {
		return nil
	}
	return []card.Text{card.Textf("What used it can no longer be rolled: %s.", card.Join(names, ", "))}
}
