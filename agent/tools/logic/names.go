package logic

import "txagent/agent/taglist"

// The words of ps.SignalSpec and ps.Pin.
const (
	input, output = taglist.Input, taglist.Output
	boolean       = taglist.Boolean
	entry, exit   = "entry", "exit"
)

// listed is how many items a message spells out.
const listed = 10

// firstOf is a list for a message, which counts all its items and shows only the first.
func firstOf[T any](items []T, label func(T) string) []string {
	labels := make([]string, len(items))
	for i, item := range items[:min(len(items), listed)] {
		labels[i] = label(item)
	}
	return labels
}
