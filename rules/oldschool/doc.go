// Package oldschool plays combat for Labyrinth Lord and B/X under the house
// rules of the Hill Cantons blog: its combat options, its equipment, and its
// Death and Dismemberment chart with everything that follows from it.
//
// [Rules] hold one game's equipment, maneuvers, spells, chart and settings.
// They read a [Character] from a stat line and work out its numbers. A [Fight]
// changes characters in place, and reports what it did as events that carry
// every die and modifier. A method that returns an error has changed nothing.
//
// Armor class descends. Every modifier helps when it is positive.
package oldschool
