package msg

// The ways to join messages.
var (
	OnLines     = Define("joined.lines", "{first}\n{second}", "{first}\n{second}")
	AsSentences = Define("joined.sentences", "{first} {second}", "{first}{second}")
)

// Join makes one message of at least one. Halving keeps the stored message shallow.
func (e Entry) Join(messages ...*Message) *Message {
	if half := len(messages) / 2; half > 0 {
		return e.With("first", e.Join(messages[:half]...), "second", e.Join(messages[half:]...))
	}
	return messages[0]
}
