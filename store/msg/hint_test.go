package msg

import "testing"

func TestOnlyTheModelReadsAHint(t *testing.T) {
	inner := Verbatim.With("text", "Two columns fit.").Hint("Pass columns.")
	lines := Lines{AsSentences.Join(Verbatim.With("text", "Nothing was read."), inner)}
	if got := lines.In(English); got != "Nothing was read. Two columns fit." {
		t.Errorf("people read %q", got)
	}
	if got := lines.ForModel(); got != "Nothing was read. Two columns fit. Pass columns." {
		t.Errorf("the model reads %q", got)
	}
}
