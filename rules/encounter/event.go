package encounter

// An Event is something that a rule did. It holds the dice, each modifier and
// the outcome, so that whoever shows it computes nothing. Its JSON is the
// operator's view, and hides nothing.
type Event interface {
	// Type names the kind of event, such as "attack".
	Type() string
	// Concerns lists everyone whom the event names.
	Concerns() []Ref
}

// A Ref is a combatant as they stood when an event happened. In JSON it is
// the name alone.
type Ref struct {
	ID     ID
	Name   string
	Side   Side
	Hidden bool
}

// Ref returns a reference to c as it stands.
func (c *Combatant) Ref() Ref { return Ref{ID: c.ID, Name: c.Name, Side: c.Side, Hidden: c.Hidden} }

// Ref returns a reference to a whole side, which has no ID.
func (s Side) Ref() Ref { return Ref{Name: string(s), Side: s} }

// String returns the name.
func (r Ref) String() string { return r.Name }

// MarshalText implements [encoding.TextMarshaler].
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.Name), nil }

// A Phase is a part of a round.
type Phase string

// The phases.
const (
	Declare Phase = "declare"
	Act     Phase = "act"
)

// Turn says whose move it is. As an [Event], it happens whenever the turn
// moves or the order is set.
type Turn struct {
	Round int   `json:"round"`
	Phase Phase `json:"phase"`
	// Who is a combatant, a side, or zero if nobody is able to act.
	Who Ref `json:"who"`
}

// Type implements [Event].
func (Turn) Type() string { return "turn" }

// Concerns implements [Event].
func (e Turn) Concerns() []Ref { return []Ref{e.Who} }

// EffectEnded is an [Effect] running out.
type EffectEnded struct {
	Who  Ref    `json:"who"`
	Name string `json:"name"`
}

// Type implements [Event].
func (EffectEnded) Type() string { return "effect-ended" }

// Concerns implements [Event].
func (e EffectEnded) Concerns() []Ref { return []Ref{e.Who} }

// StatusChanged is a change that time brought about: coming round, mending,
// or a death clock running out.
type StatusChanged struct {
	Who  Ref    `json:"who"`
	From Status `json:"from"`
	To   Status `json:"to"`
}

// Type implements [Event].
func (StatusChanged) Type() string { return "status" }

// Concerns implements [Event].
func (e StatusChanged) Concerns() []Ref { return []Ref{e.Who} }

// Surprised is a side losing round 1.
type Surprised struct {
	Side Side `json:"side"`
}

// Type implements [Event].
func (Surprised) Type() string { return "surprised" }

// Concerns implements [Event].
func (Surprised) Concerns() []Ref { return nil }
