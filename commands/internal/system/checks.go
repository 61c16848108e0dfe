package system

import (
	"errors"

	"fleshwound/rules/encounter"
)

// Checks is the tests of /check.
type Checks interface {
	Check(check Check) ([]encounter.Event, error)
	// Contest sets a check against other sheets.
	Contest(check Check, against []encounter.Member) ([]encounter.Event, error)
}

// A Check is a test by each of Who, or by nobody in particular.
type Check struct {
	What string
	Who  []encounter.Member
	// Threshold is nil if none was given.
	Threshold *int
	Modifier  int
	Options   Options
	// View is what whoever asked may know.
	View View
}

// Check refuses.
func (SceneDefaults) Check(Check) ([]encounter.Event, error) {
	return nil, errors.New("this game's rules have no checks: use /roll")
}

// Contest refuses.
func (SceneDefaults) Contest(Check, []encounter.Member) ([]encounter.Event, error) {
	return nil, errors.New("this game's rules set no check against other sheets: leave the option against out")
}
