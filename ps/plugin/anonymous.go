package plugin

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"txagent/store/msg"
)

// Anonymous gives what the plugin said in a text, without anything that it filled in from the
// study. Of an exception it keeps the type. lacks reports that the cause is the SDK or the
// plugin, and not the study. The message is nil for a text of which nothing is left.
func Anonymous(text string) (said *msg.Message, lacks bool) {
	hole := regexp.MustCompile(`\{(\w+)\}`)
	kept := map[string]string{
		"cause":  strings.TrimSuffix(regexp.MustCompile(`\b[A-Za-z]+Exception:|error CS\d{4}:`).FindString(text), ":"),
		"member": regexp.MustCompile(`\bI?Tx\w+\.\w+`).FindString(text),
	}
	for _, entry := range spoken() {
		english := entry.With().In(msg.English)
		absent := func(piece string) bool { return !strings.Contains(text, piece) }
		if slices.ContainsFunc(hole.Split(english, -1), absent) && slices.ContainsFunc(hole.Split(entry.With().In(msg.Chinese), -1), absent) {
			continue
		}
		var values []any
		for _, match := range hole.FindAllStringSubmatch(english, -1) {
			values = append(values, match[1], cmp.Or(kept[match[1]], "…"))
		}
		return entry.With(values...), slices.Contains([]msg.Entry{TextPluginUnitMissing, textPluginSdkLacks, textPluginNoSuchFeature}, entry)
	}
	if kept["cause"] == "" {
		return nil, false
	}
	return textThrown.With("cause", kept["cause"]), false
}

var textThrown = msg.Define("plugin.thrown", "Process Simulate threw {cause}", "Process Simulate 抛出了 {cause}")
