package weldlist

import (
	"slices"

	"txagent/store/lazy"
)

// joint is what a cell says about the kind of joint in its row. Of two cells, the higher decides.
type joint uint8

const (
	strangeJoint joint = iota
	spotWeld
	bareWeld // a weld point of the study that is in no path, whose angles are not a gun's
	otherJoint
)

// The words are folded. A word that is in none of these is asked about, never guessed.
const (
	glueWords   = `glue|adhesive|mastic|seal(er|ant|ing)?|bond(ing)?|gumdrop`
	glueStems   = `glue|gluing|adhesive|kleb|dicht|lepid|lepen|tmel|胶|接着|シーラ|マスチック`
	otherJoints = `stud|bolt|nut|rivet|spr|clinch(ing)?|screw|fds|seam|arc|mig|mag|laser|via|clip|nail|robscan|heat.?stake|hem(ming)?|projection|datum`
	otherStems  = `pm(stud|rivet|seam|continuous|via)|studweld|weld(stud|nut|bolt)|co2|path.?point|continuous|threaded|` +
		`bolzen|niet|mutter|naht|schraub|clinch|durchsetz|buckel|klips|falz|messpunkt|svornik|sroub|matice|\bnyt|` +
		`螺柱|螺母|螺栓|螺钉|植钉|铆|卡扣|弧焊|保焊|保护焊|凸焊|激光|雷射|焊缝|路径点|过渡点|连续点|普通点|测量点|基准点|` +
		`スタッド|ボルト|ナット|リベット|クリップ|アーク|レーザ`
)

var (
	isGlue     = matcher(`(^|[^a-z])(` + glueWords + `)s?([^a-z]|$)|` + glueStems)
	isFastener = matcher(`(^|[^a-z])(` + otherJoints + `)s?([^a-z]|$)|` + otherStems)
	surelyWeld = matcher(`spot.?weld|resistance|\brsw\b|weld.?bond|punktschwei|bodov[a-z]* svar|点焊|胶焊|スポット|ウ[ェエ]ルドボンド`)
	weldLike   = matcher(`spot|weld|punkt|svar|焊点|焊接点|打点|溶接|[两二三四]层|(^|[^a-z])(pt|wp|sp|wps|rp|\d ?t)([^a-z]|$)`)
	// onlyWeldWords tells "Geo spot" from "Plug weld" and "Referenzpunkt".
	onlyWeldWords = matcher(`^(pm|tx|w?spots?|weld(s|ed|ing)?|points?|location|operation|geo|re|standard|normal|critical|sheets?|layers?|` +
		`schweiss(en)?|widerstands|punkte?|svar|pt|wps?|sp|rp|\d ?t|焊接?点?|焊点位|打点|溶接点?|[两二三四]层板?|普通|一般|关键|重要|定位|补|电阻|[\d\s_().-])+$`)
	// A weld through glue is a weld, and a spot of glue is not.
	connector  = lazy.Regexp(`\b(with|through|thru|and|plus|over|in|mit|durch|und|se?|pres)\b|w/|[+&/带加含]`)
	spotOfGlue = matcher(`(` + glueWords + `|` + glueStems + `)[a-z]{0,5}[ _-]?(spot|dot|point|punkt)|(spot|dot|point)s? of`)
	// A remark counts only if it is just such a word, and a name if it is that and a number.
	justNotWeld = lazy.Regexp(`^(m\d+ ?)?(glue|adhesive|mastic|stud|stud ?weld|rivet|kleber?|kleben|klebepunkt|bolzen|schweissbolzen|lepidlo|svornik|涂胶|涂胶点|胶点|结构胶|螺柱|螺柱焊|植钉|接着剂|スタッド)[ _-]*\d*$`)
	camelHump   = lazy.Regexp(`([a-z])([A-Z])`)
	// onlyJointWords tells "Weld studs" and "ST010 涂胶" from "Nut plate" and "Spots and studs".
	onlyJointWords = lazy.Regexp(`^(?:(?:` + glueWords + `|` + otherJoints + `|gluing|spot|weld(?:ing)?|resistance|rsw|point|dot|bead|line|list)s?|co2|` +
		`kleb(?:en?|er|stoff)?|bolzen|nieten?|muttern?|naht|naehte|schweiss(?:en)?|widerstands|clinchen|punkte?|liste|bodov[ye]|svary?|lepidlo|svorniky?|` +
		`スポット|溶接|接着剂?|スタッド|[点焊涂胶螺柱母栓植钉铆接弧保激光缝凸]|结构|清单|[a-z]{0,3}\d+|[\s_:()-])+$`)
	weldsFirst = lazy.Regexp(`^[^\p{Han}]*焊点|(^|[^a-z])(welds|spots)[^a-z]+[a-z]{3}`)
)

// jointOf is the kind that a type cell names.
func jointOf(text string) joint {
	text = fold(camelHump().ReplaceAllString(text, "$1 $2"))
	pieces := connector().Split(text, -1)
	switch {
	case text == "weld_point":
		return bareWeld
	case isFastener(text) && (surelyWeld(text) || len(pieces) > 1 && slices.ContainsFunc(pieces, isPlainWeld)):
		return strangeJoint // "Laser spot weld", "Spot + stud"
	case isFastener(text):
		return otherJoint
	case surelyWeld(text), isPlainWeld(text), isGlue(text) && slices.ContainsFunc(pieces, isPlainWeld):
		return spotWeld
	case isGlue(text) && (!weldLike(text) || spotOfGlue(text)):
		return otherJoint
	}
	return strangeJoint
}

func isPlainWeld(text string) bool { return weldLike(text) && onlyWeldWords(text) }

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
