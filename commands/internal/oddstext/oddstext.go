// Package oddstext puts the odds of a roll into words and a picture.
package oddstext

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/histogram"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/rules/dice"
	"fleshwound/rules/odds"
)

const (
	// maxName is the room for a roll's notation. Two fit in a title even if
	// every character is escaped.
	maxName = 50
	// maxFraction is the longest fraction that anyone would read.
	maxFraction = 24
)

// A Roll is an expression and its odds.
type Roll struct {
	Expr *dice.Expr
	*odds.Distribution
}

// A Question is about a roll, and at most one thing to set it against.
type Question struct {
	Roll    Roll
	AtLeast *int64
	Versus  *Roll
}

// Chance returns the chance that q asks for, or nil if it asks for none.
func (q Question) Chance() *big.Rat {
	switch {
	case q.Versus != nil:
		return q.Roll.Beats(q.Versus.Distribution)
	case q.AtLeast != nil:
		return q.Roll.AtLeast(*q.AtLeast)
	case q.Roll.Expr.Compares():
		return q.Roll.Exactly(1)
	}
	return nil
}

func (q Question) rolls() []Roll {
	if q.Versus != nil {
		return []Roll{q.Roll, *q.Versus}
	}
	return []Roll{q.Roll}
}

// Estimated reports whether any of q's rolls was sampled.
func (q Question) Estimated() bool {
	return q.Roll.Samples() > 0 || q.Versus != nil && q.Versus.Samples() > 0
}

// exact reports whether nothing in q was sampled or cut.
func (q Question) exact() bool {
	return !q.Estimated() && q.Roll.Depth() == 0 && (q.Versus == nil || q.Versus.Depth() == 0)
}

// Card answers q in its title, with the details and a chart below. It has no
// audience.
func Card(q Question) (card.Card, error) {
	chance := q.Chance()
	c := card.Card{Title: q.title(chance)}
	if q.Versus != nil {
		loss := q.Versus.Beats(q.Roll.Distribution)
		tie := new(big.Rat).Add(chance, loss)
		tie.Sub(big.NewRat(1, 1), tie)
		c.Lines = append(c.Lines, card.Textf("Ties **%s** · loses **%s**", q.percent(tie), q.percent(loss)))
	}
	if chance != nil && q.exact() && readable(chance) {
		c.Lines = append(c.Lines, card.Textf("The chance is exactly %s.", chance.RatString()))
	}
	for _, r := range q.rolls() {
		if !r.Expr.Compares() || r.Samples() > 0 { // its average is only its chance again
			c.Lines = append(c.Lines, r.summary())
		}
	}
	c.Lines = slices.Compact(append(c.Lines, q.notes()...)) // a roll against its like says things twice

	drawing := histogram.Chart{Roll: q.Roll.series(), AtLeast: q.AtLeast, Caption: "Total"}
	if q.Versus != nil {
		drawing.Versus = new(q.Versus.series())
	} else if q.Roll.Expr.Compares() {
		drawing.Caption = "0 fails, 1 succeeds"
	}
	picture, err := drawing.PNG()
	c.Files = []card.File{{Name: "odds.png", Data: picture}}
	return c, err
}

func (q Question) title(chance *big.Rat) card.Text {
	var about card.Text
	if q.Estimated() {
		about = "About "
	}
	switch {
	case q.Versus != nil:
		return about + card.Textf("%s that %s beats %s", q.percent(chance), q.Roll.name(), q.Versus.name())
	case q.AtLeast != nil:
		return about + card.Textf("%s for %d or more on %s", q.percent(chance), *q.AtLeast, q.Roll.name())
	case chance != nil:
		return about + card.Textf("%s to succeed on %s", q.percent(chance), q.Roll.name())
	}
	return about + card.Textf("%s on average for %s", decimal(q.Roll.Mean()), q.Roll.name())
}

// notes say where the answer falls short of exact, and how the rolls were read.
func (q Question) notes() (notes []card.Text) {
	var margin float64
	for _, r := range q.rolls() {
		_, own := r.Margins()
		margin = math.Hypot(margin, own)
		if r.Depth() > 0 {
			notes = append(notes, card.Textf("-# In %s, a die stops after %d explosions in a row, or more if it explodes easily. Under one in a million would go on.", card.Code(r.name()), r.Depth()))
		}
		notes = append(notes, rolltext.Macros(r.Expr)...)
		if reading := r.Expr.Reading(); reading != "" {
			notes = append(notes, card.Textf("-# Read as: %s.", card.Shorten(reading, 200)))
		}
	}
	if margin > 0 {
		notes = append(notes, card.Textf("-# An estimate: this is too costly to work out exactly. Chances are within %.1f points, and averages within their ±, 95 times in 100.", math.Ceil(1000*margin)/10))
	}
	return notes
}

func (r Roll) name() string { return card.Shorten(r.Expr.String(), maxName) }

func (r Roll) series() histogram.Series {
	return histogram.Series{Label: r.name(), Chances: r.Chances()}
}

// summary gives the average and the range of r.
func (r Roll) summary() card.Text {
	mean := r.Mean()
	lowest, highest := r.Range()
	line := card.Textf("%s averages **%s**", card.Code(r.name()), decimal(mean))
	switch margin, _ := r.Margins(); {
	case r.Samples() > 0:
		return line + card.Textf(" ± %.2f in %d sample rolls, which ran from %d to %d.", math.Ceil(100*margin)/100, r.Samples(), lowest, highest)
	case r.Depth() > 0:
		return line + "." // its true range may have no end
	case readable(mean):
		line += card.Textf(" (%s)", mean.RatString())
	}
	return line + card.Textf(", from %d to %d.", lowest, highest)
}

// readable reports whether n is a fraction worth showing beside its decimal.
func readable(n *big.Rat) bool { return !n.IsInt() && len(n.String()) <= maxFraction }

// decimal writes n to at most two places.
func decimal(n *big.Rat) card.Text {
	digits := strings.TrimSuffix(strings.TrimRight(n.FloatString(2), "0"), ".")
	if digits == "-0" {
		return "0"
	}
	return card.Text(digits)
}

// percent writes a chance. It says 0% or 100% only of what is known to be so.
func (q Question) percent(chance *big.Rat) card.Text {
	share, _ := chance.Float64()
	switch {
	case chance.IsInt() && q.exact(), q.Estimated():
	case share < 0.0001:
		return "under 0.01%"
	case share > 0.9999:
		return "over 99.99%"
	case share < 0.01, share > 0.99:
		return card.Text(fmt.Sprintf("%.2f%%", 100*share))
	}
	return card.Text(strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%")
}
