package recipes

import "txagent/store/msg"

// TextRecipeStopped reports a recipe that did not reach its end.
var TextRecipeStopped = msg.Define("recipe_stopped",
	"The recipe “{name}” stopped at step {number} of {total} ({tool}), and no later step ran: {cause}\n{report}",
	"配方“{name}”在第 {number} 步（共 {total} 步，{tool}）停止，后续步骤均未运行：{cause}\n{report}")

// TextRecipeStoppedMidway is for one whose earlier steps have changed the study.
var TextRecipeStoppedMidway = msg.Define("recipe_stopped.midway",
	"The recipe “{name}” stopped at step {number} of {total} ({tool}), and no later step ran. Changes made: {changes}.\n{report}\nAs for step {number} alone: {cause}",
	"配方“{name}”在第 {number} 步（共 {total} 步，{tool}）停止，后续步骤均未运行。已做的更改：{changes}。\n{report}\n仅就第 {number} 步而言：{cause}")

type stoppedKey struct {
	words msg.Entry
	code  string
}

// stoppedKeys has the codes with an HTTP status of their own, which they keep when they stop a recipe.
var stoppedKeys = func() map[stoppedKey]msg.Entry {
	keys := map[stoppedKey]msg.Entry{}
	for _, code := range []string{"stale", "internal", "too_many", "ps_ambiguous", "ps_disconnected", "ps_busy", "no_study", "outcome_unknown"} {
		for _, words := range []msg.Entry{TextRecipeStopped, TextRecipeStoppedMidway} {
			keys[stoppedKey{words, code}] = words.Under(code)
		}
	}
	return keys
}()

// stoppedBy gives the report of a stopped recipe the code and the details of its cause.
func stoppedBy(cause, report *msg.Message) *msg.Message {
	if key, known := stoppedKeys[stoppedKey{report.Key, cause.Code()}]; known && cause.Key != "stale.id" {
		report.Key = key
	}
	for name, value := range cause.Details {
		report = report.Detail(name, value)
	}
	return report.Detail("code", cause.Code())
}
