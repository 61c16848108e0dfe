// Package notation reads dice notation into a syntax tree. It also holds the
// arithmetic of that tree, so that rolling an expression and working out its
// odds cannot disagree.
//
//	line     = ["p "] [INT (" " | "#")] roll {";" roll}
//	roll     = total [compare total] ["adv" | "dis"] [comment]
//	total    = INT "/" ("+" | "-") INT | sum
//	sum      = product {modifier} {("+" | "-") product {modifier}}
//	product  = signed {("*" | "x" | "/" | "//" | "%") signed}
//	signed   = {"+" | "-"} atom {modifier} ["[" tag "]"] [label]
//	atom     = NUMBER | dice | "sil" INT | group | macro
//	dice     = [INT | group] "d" (INT | "%" | "f" | "(" sum ")")
//	group    = "(" sum {"," sum} ")" | "{" sum {"," sum} "}" | function "(" sum ")"
//	modifier = keyword [compare] [INT | "(" sum ")"]
//
// Positions in the tree are byte offsets into [Line.Text].
package notation

import "unicode/utf8"

// The limits on one line.
const (
	MaxLength = 500
	MaxDepth  = 32
	MaxDice   = 1000
	MaxSides  = 1_000_000
	MaxRolls  = 100
)

// TooManyDice is the reason given when a line needs more than [MaxDice].
const TooManyDice = "the limit is 1,000 dice in all, counting repeats, rerolls and explosions"

// A Line is everything typed for one command.
type Line struct {
	Text string
	// Repeats is how many times to make all of Rolls, at least 1.
	Repeats int
	Rolls   []Roll
	// Readings say how the parts that other dice tools read differently were
	// understood.
	Readings []string
	// Macros are those that the typed line named. Text has them written out.
	Macros []Macro
}

// A Roll is one expression of a line.
type Roll struct {
	// Start and End enclose the expression, without "adv" or the comment.
	Start, End int
	Left       Total
	// Compare is zero unless Left is compared with Right.
	Compare Comparison
	Right   Total
	Edge    Edge
	Comment string
}

// A Total is one side of a roll. It holds at most one [Silhouette].
type Total struct {
	Root       Node
	Silhouette bool
}

// An Edge says whether a roll is made twice, and which one counts.
type Edge int

// The edges.
const (
	Disadvantage Edge = iota - 1
	Straight
	Advantage
)

// A Node is a [*Constant], [*Dice], [*Silhouette], [*List], [*Call] or [*Binary].
type Node interface{ node() }

// A Constant is a number as typed.
type Constant struct{ Value Number }

// Dice are Count dice whose faces run from Low to High.
type Dice struct {
	Pos, End  int
	Count     int
	Low, High int
	// CountBy and SidesBy, if set, are rolled first, and [Dice.Sized] then
	// gives the dice to roll.
	CountBy, SidesBy Node
	Rules

	// extra is how many of Count are for adv1 or, if negative, for dis1. The
	// first modifier drops as many.
	extra int
}

// Sides counts the faces of each die.
func (d *Dice) Sides() int { return d.High - d.Low + 1 }

// A Silhouette is the dice of a Tribe 8 test.
type Silhouette struct {
	Pos, End int
	Level    int
}

// Count is how many dice s rolls: an unskilled test takes two.
func (s *Silhouette) Count() int {
	if s.Level == 0 {
		return 2
	}
	return s.Level
}

// A List is two or more sums in brackets, or one that is counted. Its modifiers
// only keep and drop.
type List struct {
	Pos     int
	Members []Node
	Rules
}

// A Call is a function, or a minus sign, applied to one value.
type Call struct {
	Pos      int
	Function Function
	Argument Node
}

// A Binary is arithmetic on two values. Left is rolled first.
type Binary struct {
	Pos         int
	Operator    Operator
	Left, Right Node
}

func (*Constant) node()   {}
func (*Dice) node()       {}
func (*Silhouette) node() {}
func (*List) node()       {}
func (*Call) node()       {}
func (*Binary) node()     {}

// An Error is a fault at one spot in a line.
type Error struct {
	// Text is the line as typed, with any macros written out.
	Text string
	// At counts the runes of Text before the spot.
	At int
	// Reason says what is wrong, in words for whoever typed it.
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// ErrorAt returns the error for a position in the tree.
func (l *Line) ErrorAt(pos int, reason string) error {
	return &Error{Text: l.Text, At: utf8.RuneCountInString(l.Text[:pos]), Reason: reason}
}
