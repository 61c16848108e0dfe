package odds

import (
	"fleshwound/commands/internal/game"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A Forecast lets the tests, which play from outside, at a forecast's counts.
type Forecast struct {
	Fights              int
	Wins                map[encounter.Side]int
	Dead, Dying, Maimed []int
	Margin              float64
}

// ForecastOf plays a fight out so many times.
func ForecastOf(fight *game.Fight, fights int) Forecast {
	f := forecastOf(fight.Scene, len(fight.Roster), dice.NewRandom([32]byte{}), fights)
	return Forecast{f.fights, f.wins, f.dead, f.dying, f.maimed, f.margin()}
}

const ForecastFights = forecastFights
