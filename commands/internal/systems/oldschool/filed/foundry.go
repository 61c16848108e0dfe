package filed

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"fleshwound/commands/internal/sheetfile"
)

// foreign reads an entry if it is one of Foundry's actors.
func foreign(into *sheetfile.Entry, actor sheetfile.Object) (bool, error) {
	sheet := foundrySheet(actor)
	if sheet == nil {
		return false, nil
	}
	return true, entry{into}.foundry(actor, sheet)
}

// foundrySheet returns the figures of an actor exported from Foundry's OSE
// system, or nil for any other entry. Older versions call them data.
func foundrySheet(actor sheetfile.Object) sheetfile.Object {
	if kind := kindOfActor(actor); kind != "monster" && kind != "character" {
		return nil
	}
	for _, key := range []string{"system", "data"} {
		sheet := sheetfile.ObjectOf(actor[key])
		// Anyone's JSON may have data, so there it takes more to tell.
		laidOut := sheetfile.ObjectOf(sheet["ac"])["value"] != nil && (key == "system" || sheet["details"] != nil && actor["items"] != nil)
		if laidOut || sheetfile.ObjectOf(sheet["hp"])["hd"] != nil {
			return sheet
		}
	}
	return nil
}

func kindOfActor(actor sheetfile.Object) string {
	return strings.ToLower(strings.TrimSpace(sheetfile.TextOf(actor["type"])))
}

// foundry reads an actor. Most of one is about pictures and permissions, so
// only its biography is named as unread.
func (f entry) foundry(actor, sheet sheetfile.Object) error {
	hp, details := sheetfile.ObjectOf(sheet["hp"]), sheetfile.ObjectOf(sheet["details"])
	const mostItems = 200
	items := sheetfile.ListOf(actor["items"])
	if len(items) > mostItems {
		return errors.New("it has more than 200 items, which is the limit")
	}
	var carried []foundryItem
	for _, value := range items {
		item := sheetfile.ObjectOf(value)
		data := sheetfile.ObjectOf(item["system"])
		if data == nil {
			data = sheetfile.ObjectOf(item["data"])
		}
		carried = append(carried, foundryItem{sheetfile.TextOf(item["name"]), sheetfile.TextOf(item["type"]), data})
	}

	f.Put(sheetfile.Name, sheetfile.TextOf(actor["name"]))
	if most := sheetfile.TextOf(hp["max"]); sheetfile.PlainNumber(most) != "0" {
		f.Put(hitPoints, sheetfile.TextOf(hp["value"]))
		f.Put(maxHitPoints, most)
	}
	if kindOfActor(actor) == "monster" {
		f.foundryMonster(sheet, sheetfile.TextOf(hp["hd"]), carried)
	} else {
		f.foundryCharacter(sheet, details, carried)
	}
	// A sheet that was never filled in has THAC0 19 and morale 0.
	if stated := valueOf(sheet["thac0"]); sheetfile.PlainNumber(stated) != "19" {
		f.Put(thac0, stated)
	}
	if stated := sheetfile.TextOf(details["morale"]); sheetfile.PlainNumber(stated) != "0" {
		f.Put(morale, stated)
	}
	f.Put(saves, fiveSaves(sheetfile.ObjectOf(sheet["saves"])))
	if sheetfile.TextOf(details["biography"]) != "" {
		f.Unread = append(f.Unread, "biography")
	}
	return nil
}

type foundryItem struct {
	name, kind string
	data       sheetfile.Object
}

var (
	rolledHitDice = regexp.MustCompile(`^(\d+)d8 ?([-+] ?\d+)?$`)
	halfHitDie    = regexp.MustCompile(`^1d[1-4]$`)
	inBrackets    = regexp.MustCompile(` ?\([^()]*\)`)
)

func (f entry) foundryMonster(sheet sheetfile.Object, dice string, items []foundryItem) {
	f.Put(armorClass, valueOf(sheet["ac"]))
	f.Put(ascendingAC, valueOf(sheet["aac"]))
	f.Put(hitDice, halfHitDie.ReplaceAllString(rolledHitDice.ReplaceAllString(dice, "$1$2"), "1/2"))

	// Weapons of one color are used together, and those with none alone.
	var colors, routines []string
	for _, item := range items {
		if item.kind != "weapon" {
			f.Put(sheetfile.Notes, item.name)
			continue
		}
		dealt := sheetfile.TextOf(item.data["damage"])
		if dealt == "" || dealt == "0" {
			dealt = "special"
		}
		times := strings.TrimLeft(sheetfile.TextOf(sheetfile.ObjectOf(item.data["counter"])["max"]), "0")
		strike := cmp.Or(times, "1") + " x " + sheetfile.WithFigures(strings.ToLower(inBrackets.ReplaceAllString(item.name, "")), dealt)
		color := cmp.Or(sheetfile.TextOf(item.data["pattern"]), "transparent")
		if at := slices.Index(colors, color); at >= 0 && color != "transparent" {
			routines[at] += ", " + strike
		} else {
			colors, routines = append(colors, color), append(routines, strike)
		}
		if save := sheetfile.TextOf(item.data["save"]); save != "" {
			f.Put(sheetfile.Notes, item.name+" calls for a "+save+" save")
		}
		if bonus := sheetfile.TextOf(item.data["bonus"]); bonus != "" && bonus != "0" {
			f.Put(sheetfile.Notes, item.name+" is at "+bonus+" to hit")
		}
	}
	f.Put(attacks, strings.Join(routines, " or "))
}

func (f entry) foundryCharacter(sheet, details sheetfile.Object, items []foundryItem) {
	f.Put(class, sheetfile.TextOf(details["class"]))
	f.Put(level, sheetfile.TextOf(details["level"]))
	scores := sheetfile.ObjectOf(sheet["scores"])
	for _, key := range scores.Keys() {
		ability, score := headings[key], valueOf(scores[key])
		if ability != sheetfile.Unknown && sheetfile.PlainNumber(score) != "0" {
			f.Put(ability, score)
		}
	}
	f.foundryGear(sheet, items)
}
