package weldlist

import "txagent/store/lazy"

// joint is what a cell says about the kind of joint in its row.
type joint uint8

const (
	strangeJoint joint = iota
	spotWeld
	bareWeld // a weld point of the study that is in no path, whose angles are not a gun's
	otherJoint
)

const otherJoints = `glue|adhesive|mastic|seal(er|ant|ing)?|bond(ing)?|stud|bolt|nut|rivet|spr|clinch(ing)?|screw|fds|seam|arc|mig|mag|laser|via`

var (
	// A weld through glue is a weld, and a spot of glue is not.
	surelyWeld = lazy.Regexp(`spot.?weld|resistance|\brsw\b|weld.?bond|punktschwei|点焊|胶焊`)
	notWeld    = lazy.Regexp(`(^|[^a-z])(` + otherJoints + `)s?([^a-z]|$)|pm(stud|rivet|glue|seam|continuous|via)|studweld|weld(stud|nut|bolt)|glue|gluing|adhesive|co2|pathpoint|continuous|kleb|bolzen|niet|mutter|naht|胶|螺柱|螺母|螺栓|植钉|铆|弧焊|保焊|激光|焊缝|路径点|过渡点|连续点`)
	weldLike   = lazy.Regexp(`spot|weld|punkt|焊点|两层|三层|^(pt|wp|sp|wps|rp|\d ?t)$`)
	// A remark counts only if it is just such a word, and a name if it is that and a number.
	justNotWeld = lazy.Regexp(`^(m\d+ ?)?(glue|adhesive|mastic|stud|stud ?weld|rivet|kleber?|kleben|klebepunkt|bolzen|schweissbolzen|涂胶|涂胶点|胶点|结构胶|螺柱|螺柱焊|植钉)[ _-]*\d*$`)
	camelHump   = lazy.Regexp(`([a-z])([A-Z])`)
	// onlyJointWords tells "Weld studs" and "ST010 涂胶" from "Nut plate" and "Spots and studs".
	onlyJointWords = lazy.Regexp(`^(?:(?:` + otherJoints + `|gluing|spot|weld(?:ing)?|resistance|rsw|point|dot|bead|line|list)s?|co2|` +
		`kleb(?:en?|er|stoff)?|bolzen|nieten?|muttern?|naht|naehte|schweiss(?:en)?|punkte?|liste|` +
		`[点焊涂胶螺柱母栓植钉铆接弧保激光缝凸]|结构|清单|[a-z]{0,3}\d+|[\s_:()-])+$`)
	weldsFirst = lazy.Regexp(`^[^\p{Han}]*焊点|(^|[^a-z])(welds|spots)[^a-z]+[a-z]{3}`)
)

// jointNamed is the kind that a sheet's name, a heading or a cell names, if it says nothing else.
func jointNamed(text string) joint {
	switch folded := fold(text); {
	case !onlyJointWords().MatchString(folded):
		return strangeJoint
	case weldsFirst().MatchString(folded):
		return spotWeld
	}
	return jointOf(text)
}

// findKinds takes for types the columns under unknown headers whose cells mostly name
// kinds of joint. One that names only glue, here and there, marks welds through glue.
func (s *sheet) findKinds() {
	for at, column := range own(s.Table) {
		if s.picks.has(at) || jointOf(column) == otherJoint {
			continue
		}
		counts := s.countKinds(at)
		if counts[otherJoint] > 0 && (counts[spotWeld] > 0 && counts[spotWeld]+counts[otherJoint] > counts[strangeJoint] || counts[otherJoint] == len(s.Rows)) {
			s.picks[kind] = append(s.picks[kind], at)
		}
	}
}

// countKinds counts nothing in a column with more different texts than there are kinds.
func (s *sheet) countKinds(at int) (counts [otherJoint + 1]int) {
	const mostKinds = 30
	texts := map[string]int{}
	for _, row := range s.Rows {
		if text, isText := row[at].(string); isText {
			if texts[text]++; len(texts) > mostKinds {
				return counts
			}
		}
	}
	for text, count := range texts {
		counts[jointNamed(text)] += count
	}
	return counts
}

func jointOf(text string) joint {
	switch text = fold(camelHump().ReplaceAllString(text, "$1 $2")); {
	case text == "weld_point":
		return bareWeld
	case surelyWeld().MatchString(text):
		return spotWeld
	case notWeld().MatchString(text):
		return otherJoint
	case weldLike().MatchString(text):
		return spotWeld
	}
	return strangeJoint
}

// jointIn judges a row by its type columns, and where they are silent by its remarks, its
// name and the heading above it. It gives the column that decided.
func (s *sheet) jointIn(row []any) (found joint, column int) {
	column = -1
	for _, at := range s.picks[kind] {
		text := cellText(row[at])
		if text == "" {
			continue
		}
		own, known := s.joints[text]
		if !known {
			own = jointOf(text)
			s.joints[text] = own
		}
		if own == strangeJoint && s.onlyKnownKinds {
			own = otherJoint
		}
		if column < 0 || own > found {
			found, column = own, at
		}
	}
	if found != strangeJoint || s.options.Columns.Type != nil {
		return found, column
	}
	for _, r := range []role{remark, name} {
		for _, at := range s.picks[r] {
			if text, _ := row[at].(string); text != "" && justNotWeld().MatchString(fold(text)) {
				return otherJoint, at
			}
		}
	}
	if s.section != "" {
		return otherJoint, -1
	}
	return found, column
}
