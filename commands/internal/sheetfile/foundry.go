package sheetfile

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// foundrySheet returns the figures of an actor exported from Foundry's OSE
// system, or nil for any other entry. Older versions call them data.
func foundrySheet(entry object) object {
	if kind := kindOfActor(entry); kind != "monster" && kind != "character" {
		return nil
	}
	for _, key := range []string{"system", "data"} {
		if sheet := objectOf(entry[key]); objectOf(sheet["hp"])["hd"] != nil {
			return sheet
		}
	}
	return nil
}

func kindOfActor(entry object) string { return lettersOf(opening(textOf(entry["type"]))) }

// foundry reads an actor. Most of one is about pictures and permissions, so
// only its biography is named as unread.
func (f *fields) foundry(actor, sheet object) error {
	hp, details := objectOf(sheet["hp"]), objectOf(sheet["details"])
	items := listOf(actor["items"])
	if len(items) > maxFields {
		return errors.New("it has more than 200 items, which is the limit")
	}
	var carried []foundryItem
	for _, value := range items {
		item := objectOf(value)
		data := objectOf(item["system"])
		if data == nil {
			data = objectOf(item["data"])
		}
		carried = append(carried, foundryItem{textOf(item["name"]), textOf(item["type"]), data})
	}

	f.put(name, textOf(actor["name"]))
	if most := textOf(hp["max"]); plainNumber(most) != "0" {
		f.put(hitPoints, textOf(hp["value"]))
		f.put(maxHitPoints, most)
	}
	if kindOfActor(actor) == "monster" {
		f.foundryMonster(sheet, textOf(hp["hd"]), carried)
	} else {
		f.foundryCharacter(sheet, details, carried)
	}
	// A sheet that was never filled in has THAC0 19 and morale 0.
	if stated := valueOf(sheet["thac0"]); plainNumber(stated) != "19" {
		f.put(thac0, stated)
	}
	if stated := textOf(details["morale"]); plainNumber(stated) != "0" {
		f.put(morale, stated)
	}
	f.put(saves, fiveSaves(objectOf(sheet["saves"])))
	if textOf(details["biography"]) != "" {
		f.unread = append(f.unread, "biography")
	}
	return nil
}

type foundryItem struct {
	name, kind string
	data       object
}

var (
	rolledHitDice = regexp.MustCompile(`^(\d+)d8 ?([-+] ?\d+)?$`)
	halfHitDie    = regexp.MustCompile(`^1d[1-4]$`)
	inBrackets    = regexp.MustCompile(` ?\([^()]*\)`)
)

func (f *fields) foundryMonster(sheet object, dice string, items []foundryItem) {
	f.put(armorClass, valueOf(sheet["ac"]))
	f.put(ascendingAC, valueOf(sheet["aac"]))
	f.put(hitDice, halfHitDie.ReplaceAllString(rolledHitDice.ReplaceAllString(dice, "$1$2"), "1/2"))

	// Weapons of one color are used together, and those with none alone.
	var colors, routines []string
	for _, item := range items {
		if item.kind != "weapon" {
			f.put(notes, item.name)
			continue
		}
		dealt := textOf(item.data["damage"])
		if dealt == "" || dealt == "0" {
			dealt = "special"
		}
		times := strings.TrimLeft(textOf(objectOf(item.data["counter"])["max"]), "0")
		strike := cmp.Or(times, "1") + " x " + withFigures(strings.ToLower(inBrackets.ReplaceAllString(item.name, "")), dealt)
		color := cmp.Or(textOf(item.data["pattern"]), "transparent")
		if at := slices.Index(colors, color); at >= 0 && color != "transparent" {
			routines[at] += ", " + strike
		} else {
			colors, routines = append(colors, color), append(routines, strike)
		}
		if save := textOf(item.data["save"]); save != "" {
			f.put(notes, item.name+" calls for a "+save+" save")
		}
		if bonus := textOf(item.data["bonus"]); bonus != "" && bonus != "0" {
			f.put(notes, item.name+" is at "+bonus+" to hit")
		}
	}
	f.put(attacks, strings.Join(routines, " or "))
}

func (f *fields) foundryCharacter(sheet, details object, items []foundryItem) {
	f.put(class, textOf(details["class"]))
	f.put(level, textOf(details["level"]))
	scores := objectOf(sheet["scores"])
	for _, key := range scores.keys() {
		if ability, score := fieldOf(key), valueOf(scores[key]); ability.isStatistic() && plainNumber(score) != "0" {
			f.put(ability, score)
		}
	}
	f.foundryGear(sheet, items)
}
