package oldschool

import (
	_ "embed"
	"strings"

	"fleshwound/commands/internal/foes"
	"fleshwound/commands/internal/game"
)

//go:embed bestiary.txt
var bestiary string

var _ foes.Bestiary = adapter{}

// BuiltInFoes returns the classic monsters, the commonest first.
func (adapter) BuiltInFoes() (monsters []game.SavedFoe) {
	for line := range strings.Lines(bestiary) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			name, _, _ := strings.Cut(line, ":")
			monsters = append(monsters, game.SavedFoe{Name: name, Line: line})
		}
	}
	return monsters
}
