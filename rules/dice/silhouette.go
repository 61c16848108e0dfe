package dice

// A SilhouetteRoll is the dice of a Tribe 8 test, before any modifier.
type SilhouetteRoll struct {
	Faces []int `json:"faces"`
	// Value is what the dice are worth. It is 1 on a fumble.
	Value  int  `json:"value"`
	Fumble bool `json:"fumble"`
}

// Silhouette rolls a d6 per level and keeps the highest; each six after the
// first adds 1, and all ones is a fumble. At level 0 or below it rolls two dice
// and keeps the lower, so that either can fumble.
func Silhouette(level int, source Source) SilhouetteRoll {
	count := level
	if level <= 0 {
		count = 2
	}
	faces := make([]int, count)
	lowest, highest, sixes := 6, 1, 0
	for i := range faces {
		face := source.Roll(6)
		faces[i], lowest, highest = face, min(lowest, face), max(highest, face)
		if face == 6 {
			sixes++
		}
	}
	value := highest + max(sixes-1, 0)
	if level <= 0 {
		value = lowest
	}
	return SilhouetteRoll{Faces: faces, Value: value, Fumble: value == 1}
}
