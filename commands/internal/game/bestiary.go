package game

import (
	"encoding/json"
	"errors"

	"fleshwound/rules/names"
)

const (
	// MaxSavedFoes is how many foes a game's bestiary can hold.
	MaxSavedFoes = 2000
	// MaxSavedLine is the most characters that a file can give a saved foe's line.
	MaxSavedLine = 6000
)

// A SavedFoe is a stat line that a GM can call up by name. It is kept as
// typed, so that each copy rolls its own hit points.
type SavedFoe struct {
	Name string `json:"name"`
	Line string `json:"line"`
}

// SavedFoes returns the bestiary in order of name.
func (t *Tx) SavedFoes() []SavedFoe {
	var foes []SavedFoe
	for _, name := range t.names(kindSaved) {
		foe, _ := t.SavedFoe(name)
		foes = append(foes, foe)
	}
	return foes
}

// SavedFoe returns the foe saved under exactly that name.
func (t *Tx) SavedFoe(name string) (foe SavedFoe, ok bool) {
	k := key{kindSaved, names.Fold(name)}
	if t.raw(k) == nil {
		return foe, false
	}
	t.decode(k, t.raw(k), &foe)
	return foe, true
}

// SaveFoes adds foes to the bestiary, in place of any with the same name. It
// takes an undo step even if they are all there already.
func (t *Tx) SaveFoes(foes []SavedFoe) error {
	t.Mark()
	for _, foe := range foes {
		if err := checkName(foe.Name); err != nil {
			return err
		}
		k := key{kindSaved, names.Fold(foe.Name)}
		data, err := json.Marshal(foe)
		t.fail(k, err)
		t.overwrite(k, data)
	}
	if len(t.names(kindSaved)) > MaxSavedFoes {
		return errors.New("a game can have at most 2,000 saved foes: remove some with /foe remove")
	}
	return nil
}

// RemoveFoe takes a foe out of the bestiary.
func (t *Tx) RemoveFoe(foe SavedFoe) { t.overwrite(key{kindSaved, names.Fold(foe.Name)}, nil) }
