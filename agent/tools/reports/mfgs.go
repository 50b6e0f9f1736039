package reports

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
)

type mfgData struct {
	listData
	Repeated []string `json:"repeated"`
}

// exportMfgs writes a row for each weld, as Import Mfgs reads it.
func (l pointList) exportMfgs(folder *files.Exports) (tool.Output, error) {
	lines := []string{"Name,X,Y,Z,Rx,Ry,Rz"}
	uses := map[string]int{}
	var unfit, foreign, unoriented []*ps.Object
	for _, weld := range lookup.Things(l.points) {
		mfg := l.mfgOf(weld[0])
		turned := mfg
		if len(weld) == 1 && weld[0].Type == ps.WeldLocation && !weld[0].Unoriented {
			turned = weld[0]
		} else {
			unoriented = append(unoriented, mfg)
		}
		line, err := l.mfgLine(mfg, turned)
		if err != nil {
			return tool.Output{}, err
		}
		if !standsBare(mfg.Name) {
			unfit = append(unfit, mfg)
		} else if strings.ContainsFunc(mfg.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
			foreign = append(foreign, mfg)
		}
		lines = append(lines, line)
		uses[mfg.Name]++
	}
	if unfit != nil {
		return tool.Output{}, TextMfgNamesUnfit.With("count", len(unfit), "paths", lookup.Paths(unfit))
	}
	file, err := folder.Write(l.name+".csv", func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(lines, "\r\n")+"\r\n")
		return err
	})
	repeated := slices.DeleteFunc(slices.Sorted(maps.Keys(uses)), func(name string) bool { return uses[name] == 1 })
	return tool.Output{
		Summary: table.TextTableExported.With("count", len(lines)-1, "path", file.Path),
		Notes: slices.Concat(lookup.Notes(
			onlyIf(len(repeated) > 0, textMfgNamesRepeated.With("count", len(repeated), "names", repeated)),
			onlyIf(foreign != nil, textMfgNamesForeign.With("count", len(foreign), "paths", lookup.Paths(foreign))),
			textMfgsInFrame.With("frame", l.frame.Name),
			onlyIf(unoriented != nil, textMfgsUnoriented.With("count", len(unoriented), "paths", lookup.Paths(unoriented))),
		), l.notes),
		Data: mfgData{listData{len(lines) - 1, fileData(file)}, repeated}, File: file.ID,
	}, err
}

// mfgLine takes the name and place of a weld point, and the angles of what turns it.
func (l pointList) mfgLine(mfg, turned *ps.Object) (string, error) {
	place, err := l.local(mfg)
	if err != nil {
		return "", err
	}
	turn, err := l.local(turned)
	if err != nil {
		return "", err
	}
	radians := func(degrees float64) string { return table.Text(math.Round(degrees*math.Pi/180*1e9) / 1e9) }
	at := place.Location()
	angles := turn.RPY()
	return fmt.Sprintf("%s,%.4f,%.4f,%.4f,%s,%s,%s", mfg.Name, at.X, at.Y, at.Z, radians(angles[0]), radians(angles[1]), radians(angles[2])), nil
}

// standsBare reports whether a name needs neither quotes, which PS is not known to read, nor
// a guard against Excel's running it, which PS would take for part of the name.
func standsBare(name string) bool {
	return lookup.NameFault(name) == nil && name == strings.TrimSpace(name) &&
		!strings.ContainsAny(name, `,;"`) && strings.IndexAny(name, "=+-@＝＋－＠") != 0
}
