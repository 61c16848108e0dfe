// Package oldschool lets a game play by the old-school rules of the Hill
// Cantons, and puts their events and sheets into words.
package oldschool

import (
	"encoding/json"
	"slices"

	"fleshwound/commands/internal/game"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
	"fleshwound/rules/rulebook"
)

// The commands that this package's taps stand for.
const (
	DismemberCommand = "dismember"
	// AnswerCommand makes the roll on the chart that who was asked for.
	AnswerCommand = "chart roll"
	// RelocateCommand moves who's injury from one part to another.
	RelocateCommand = "chart part"
)

type system struct {
	rules *oldschool.Rules
}

// New returns the system with no house rules of a GM's.
func New() game.System { return system{oldschool.Default()} }

// Rules returns the rules of a system that came from [New].
func Rules(s game.System) *oldschool.Rules { return s.(system).rules }

// Fight returns the fight behind one of this system's scenes.
func Fight(s game.Scene) *oldschool.Fight { return s.(scene).fight }

// Character returns one of this system's members as what it is.
func Character(m game.Member) *oldschool.Character { return m.(*oldschool.Character) }

func characters(members []game.Member) []*oldschool.Character {
	list := make([]*oldschool.Character, len(members))
	for i, m := range members {
		list[i] = Character(m)
	}
	return list
}

func members(characters []*oldschool.Character) (list []game.Member) {
	for _, c := range characters {
		list = append(list, c)
	}
	return list
}

func (system) About() game.About {
	return game.About{
		Name: "oldschool", Title: "Old school", Round: oldschool.RoundLength,
		Character: "Brom: Fighter 3, hp 14, STR 16, chain, large shield, helm, rapier",
		Foes:      "6 Goblin: AC 6, HD 1-1, Att 1 x spear (1d6), ML 7",
	}
}

func (s system) Book() *rulebook.Book     { return s.rules.Book() }
func (s system) Topics() []rulebook.Topic { return s.rules.Topics() }

func (system) WithBook(book *rulebook.Book) (game.System, error) {
	rules, err := oldschool.NewRules(book)
	if err != nil {
		return nil, err
	}
	return system{rules}, nil
}

func (s system) Scene(state json.RawMessage, roster []game.Member, source dice.Source) (game.Scene, error) {
	fight := oldschool.NewFight(s.rules, source, characters(roster)...)
	if len(state) > 0 {
		if err := json.Unmarshal(state, fight); err != nil {
			return nil, err
		}
	}
	return scene{s.rules, fight, source}, nil
}

func (system) Trial(what string) (game.Trial, bool) {
	switch check, _ := oldschool.MatchCheck(what); check { // no match is no check
	case oldschool.Morale, oldschool.Reaction, oldschool.Surprise:
		return game.Trial{GM: true}, true
	default:
		return game.Trial{}, slices.Contains(oldschool.SaveNames(), check)
	}
}

func (s system) Suggest(option string, who game.Member) []string {
	switch option {
	case "what":
		return oldschool.Checks()
	case "save":
		return oldschool.SaveNames()
	case "spell":
		return s.rules.Spells()
	case "location":
		return s.rules.Locations()
	case "maneuver":
		return s.maneuvers(who)
	case "weapon":
		if who != nil {
			return s.rules.Arms(Character(who))
		}
	}
	return nil
}

func (s system) maneuvers(who game.Member) (list []string) {
	var moves []oldschool.Move
	if who != nil {
		moves = s.rules.Moves(Character(who))
	}
	for _, m := range s.rules.Maneuvers() {
		if who == nil || slices.ContainsFunc(moves, func(move oldschool.Move) bool { return move.Maneuver.Name == m.Name }) {
			list = append(list, m.Name)
		}
	}
	return list
}

func (system) Blank() game.Member                        { return new(oldschool.Character) }
func (system) Claims(line string) int                    { return oldschool.Claims(line) }
func (system) Fit(who game.Member) bool                  { return Character(who).Fit() }
func (s system) Edit(who game.Member, line string) error { return s.rules.Edit(Character(who), line) }
func (s system) StatLine(who game.Member) string         { return s.rules.StatLine(Character(who)) }

func (s system) Read(line string, count int, side encounter.Side, source dice.Source) ([]game.Member, error) {
	made, err := s.rules.Read(line, count, side, source)
	return members(made), err
}
