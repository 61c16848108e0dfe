// Package tribe8 plays Tribe 8 first edition, on Dream Pod 9's Silhouette
// system, with the house rules of "Codes of the Flesh" from the Dreams of Flesh
// and Spirit site.
//
// [Rules] holds one game's equipment, maneuvers and settings. A [Character]
// is a sheet, which package sheetline reads from a stat line. A [Fight] keeps
// the turn order and resolves what characters do, returning events that hold
// every die and modifier. An [Exchange] is an attack before its dice are rolled,
// and knows its exact odds.
//
// Errors are written for players: they hold no foe's number and no hidden
// name. A method that returns one has changed nothing.
package tribe8
