package oldschool

import "fleshwound/rules/encounter"

func (scene) Spare(who encounter.Member) (restore func()) {
	c := character(who)
	acted := c.Bout.Acted
	return func() { c.Bout.Acted = acted }
}
