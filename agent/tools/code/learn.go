package code

import (
	"strings"

	"txagent/agent/tool"
	"txagent/memory"
	"txagent/ps"
	"txagent/store/msg"
)

// maxMistakes is how many errors of one run become gotchas. Later ones mostly follow from those.
const maxMistakes = 5

// attempt is one call of run_csharp, from which memory learns. If it cannot, the result
// says so and stands.
type attempt struct {
	memory       *memory.Memory
	conversation string
	runArgs
}

func (a attempt) check(answer ps.Answer) (tool.Output, error) {
	out, err := outcome(answer)
	if err != nil {
		return out, a.failed(err)
	}
	if _, err = a.memory.Worked(a.Code, a.Description, a.conversation); err != nil {
		out.Notes = append(out.Notes, textRunNotLearned.With("cause", msg.From(err)))
	}
	return out, nil
}

// failed records the code's own faults, and adds what is known of them to the error.
func (a attempt) failed(failure error) error {
	problems := Problems(failure)
	if len(problems) == 0 {
		return failure
	}
	lines := strings.Split(a.Code, "\n")
	var mistakes []memory.Mistake
	for _, problem := range problems[:min(len(problems), maxMistakes)] {
		mistake := memory.Mistake{Signature: problem.Signature, Text: problem.Text, Line: a.Code}
		if problem.Line > 0 && problem.Line <= len(lines) {
			mistake.Line = lines[problem.Line-1]
		}
		mistakes = append(mistakes, mistake)
	}
	report := msg.From(failure)
	for name, part := range report.Parts { // both failures have one part, their lines
		report.Parts[name] = msg.OnLines.Join(append([]*msg.Message{part}, a.advice(mistakes)...)...)
	}
	return report
}

func (a attempt) advice(mistakes []memory.Mistake) (lines []*msg.Message) {
	gotchas, err := a.memory.Hit(mistakes, a.conversation)
	if err != nil {
		return []*msg.Message{textRunNotLearned.With("cause", msg.From(err))}
	}
	var unsolved []string
	for _, gotcha := range gotchas {
		if gotcha.Correction == "" {
			unsolved = append(unsolved, gotcha.Key)
		} else {
			lines = append(lines, textGotchaKnown.With("signature", gotcha.Key, "correction", gotcha.Correction))
		}
	}
	if unsolved != nil {
		lines = append(lines, textGotchaUnsolved.With("signatures", unsolved))
	}
	return lines
}
