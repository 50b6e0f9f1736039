package files

import (
	"fmt"
	"strings"

	"txagent/store/lazy"
	"txagent/store/msg"
)

var (
	masterWeldLine = lazy.Regexp(`^\s*(#.*|\$.*|\w+\s*::\s*\d[Tt]?\s*::.*)$`)
	masterWeldGap  = lazy.Regexp(`\s*(: ?:|[:,;])\s*|\s+`)
)

func isMasterWeldFile(text string) bool {
	return strings.Contains(text[:min(len(text), sampleBytes)], "::") && mostLines(text, masterWeldLine().MatchString)
}

// masterWeldGrid reads HyperMesh's master weld file: an id, a count of sheets, a position and
// then parts, unless a comment names other columns. Comments start with # or $.
func masterWeldGrid(text string) *grid {
	const firstPart = 5
	g := &grid{names: []string{"ID", "Layers", "X", "Y", "Z"}}
	isComment := func(line string) bool { return strings.IndexAny(strings.TrimSpace(line), "#$") == 0 }
	fieldsOf := func(line string) []string {
		if line = strings.TrimSpace(line); strings.Contains(line, "::") { // then a comma or a space is part of a value
			return strings.Split(strings.TrimRight(strings.ReplaceAll(line, ": :", "::"), ": "), "::")
		}
		return masterWeldGap().Split(line, maxColumns+1)
	}
	var named []string
	width := 0
	for _, line := range lines(text) {
		switch {
		case !isComment(line):
			width = max(width, len(fieldsOf(line)))
		case width == 0 && strings.Contains(line, "::"):
			named = fieldsOf(line)
		case width == 0 && len(g.titles) < headRows:
			g.titles = append(g.titles, msg.Clip(line, maxTitle))
		}
	}
	for column := firstPart; column < min(width, maxColumns); column++ {
		name := strings.TrimSpace(at(named, column))
		if last := strings.TrimSpace(at(named, min(column, len(named)-1))); len(named) <= firstPart || strings.HasPrefix(strings.ToUpper(last), "PID") {
			name = fmt.Sprint("Part ", column-firstPart+1)
		}
		g.names = append(g.names, name)
	}
	g.rows = splitLines(text, func(_ int, line string) []string {
		if isComment(line) {
			return nil
		}
		return fieldsOf(line)
	})
	return g
}
