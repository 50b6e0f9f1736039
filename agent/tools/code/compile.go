package code

import (
	"context"
	"slices"
	"unicode"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/store/msg"
)

const (
	maxSuggested  = 6 // signatures for one error
	maxSuggestion = 120
)

// compile fails with the compiler's errors, and with what might mend them.
func compile(ctx context.Context, study *ps.Study, code source) error {
	var compiled ps.Compiled
	if err := study.Ask(ctx, ps.OpCompile, ps.Source{Code: code.text}, &compiled); err != nil {
		return err
	}
	if len(compiled.Errors) == 0 && !compiled.Escapes {
		return nil
	}
	lines := code.advice(compiled.Escapes)
	problems := []Problem{}
	advised := map[subject]bool{}
	for _, e := range compiled.Errors {
		about := subjectOf(e, code)
		if e.Line > 0 { // else it is the installation's fault, such as a reference that cannot be read
			problems = append(problems, Problem{e.Number + ":" + about.String(), min(e.Line, code.lines()), e.Text})
		}
		lines = append(lines, worded(e, code))
		if about.class != "" && !advised[about] {
			advised[about] = true
			lines = append(lines, suggest(ctx, study, e.Number, about)...)
		}
	}
	if more := compiled.Total - len(compiled.Errors); more > 0 {
		lines = append(lines, textCodeMoreErrors.With("count", more))
	}
	return textCodeNotCompiled.With("errors", msg.OnLines.Join(lines...)).Detail(problemsDetail, problems)
}

func worded(e ps.CompileError, code source) *msg.Message {
	switch {
	case e.Line <= 0:
		return textCodeErrorApart.With("number", e.Number, "text", e.Text)
	case e.Line > code.lines():
		return textCodeErrorAtLast.With("number", e.Number, "text", e.Text)
	default:
		return textCodeError.With("line", e.Line, "number", e.Number, "text", e.Text)
	}
}

// suggest names what really exists. The error stands without it, so a failed search is no failure.
func suggest(ctx context.Context, study *ps.Study, number string, about subject) []*msg.Message {
	switch {
	case number == "CS1061" || number == "CS0117":
		return append(owners(ctx, study, about.member), realMembers(ctx, study, about)...)
	case about.member != "":
		return realMembers(ctx, study, about)
	case number == "CS0103" && !unicode.IsUpper([]rune(about.class)[0]): // a variable
		return nil
	case slices.Contains([]string{"CS0246", "CS0103", "CS0234", "CS0426"}, number):
		return realTypes(ctx, study, about.class)
	default:
		return nil
	}
}

func realMembers(ctx context.Context, study *ps.Study, about subject) []*msg.Message {
	class, err := describe(ctx, study, about.class)
	if err != nil {
		return nil
	}
	var names []string
	byName := map[string][]ps.Member{}
	for _, m := range class.Members {
		if m.Kind == "constructor" {
			m.Name = constructor
		} else {
			names = append(names, m.Name)
		}
		byName[m.Name] = append(byName[m.Name], m)
	}
	found := byName[about.member]
	if found == nil && about.member != constructor {
		for _, name := range lookup.NearestNames(about.member, names) {
			found = append(found, byName[name][:min(1, len(byName[name]))]...)
		}
	}
	var lines []*msg.Message
	for _, m := range found[:min(len(found), maxSuggested)] {
		signature := msg.Clip(m.Signature, maxSuggestion)
		if m.Cast {
			lines = append(lines, textCodeCast.With("signature", signature, "type", m.DeclaredBy))
		} else {
			lines = append(lines, textCodeMember.With("signature", signature))
		}
	}
	if lines == nil {
		return nil
	}
	return slices.Insert(lines, 0, textCodeRealMembers.With("type", unqualified(about.class)))
}

// owners finds a member that was looked for on the wrong type.
func owners(ctx context.Context, study *ps.Study, member string) []*msg.Message {
	classes, err := search(ctx, study, ps.ClassQuery{Member: member})
	if err != nil || len(classes) == 0 {
		return nil
	}
	// A cast to an interface is the likelier cure.
	isOther := func(class ps.ClassInfo) bool { return class.Kind != "interface" }
	if interfaces := slices.DeleteFunc(slices.Clone(classes), isOther); len(interfaces) > 0 {
		classes = interfaces
	}
	return []*msg.Message{textCodeOwners.With("member", member, "types", namesOf(classes))}
}

// realTypes prefers a type of that very name, which only lacks its namespace.
func realTypes(ctx context.Context, study *ps.Study, name string) []*msg.Message {
	class, err := describe(ctx, study, name)
	names := namesOf(class.Matches)
	if err == nil && len(names) == 0 {
		names, err = nearestTypes(ctx, study, name)
	}
	if err != nil {
		return nil
	}
	return []*msg.Message{textCodeRealTypes.With("types", names)}
}
