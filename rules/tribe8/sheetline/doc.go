// Package sheetline turns text into a Tribe 8 sheet, and a sheet back into a
// line. The engine never imports it: play uses only what was read.
package sheetline
