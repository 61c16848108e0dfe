package call

import (
	"slices"

	"fleshwound/commands/internal/crowd"
	"fleshwound/rules/encounter"
)

// Anyone can click a public answer to see the options that were typed. So an
// option that may give a secret away says so in its declaration, and a call
// that has one is answered in private.

// Secret declares that players must never see the option's value.
func (o Option) Secret() Option { return o.SecretIf(func(*Call) bool { return true }) }

// SecretOf declares that the value is one of the numbers of whoever another
// option means, and so a secret when that is a foe.
func (o Option) SecretOf(whose string) Option {
	return o.SecretIf(func(c *Call) bool { return c.Meant(whose).On(encounter.Foes) != nil })
}

// SecretIf declares when the value is a secret. The test follows the handler.
func (o Option) SecretIf(test func(*Call) bool) Option { o.secret = test; return o }

// Discreet reports, once the handler has run, whether the call's options may
// give a secret away. The name of anyone hidden always does.
func (c *Call) Discreet() bool {
	return c.namedHidden || slices.ContainsFunc(c.Command.Options, func(o Option) bool {
		return o.secret != nil && c.Has(o.Name) && c.Typed.Has(o.Name) && o.secret(c)
	})
}

// Meant returns whom an option came to mean, by name or by default.
func (c *Call) Meant(option string) crowd.Crowd { return c.meant[option] }

func (c *Call) mean(option string, members ...encounter.Member) {
	if c.meant == nil {
		c.meant = map[string]crowd.Crowd{}
	}
	c.meant[option] = members
	c.namedHidden = c.namedHidden || c.Has(option) && slices.ContainsFunc(members, func(m encounter.Member) bool { return m.Self().Hidden })
}
