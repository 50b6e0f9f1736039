package memory

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWordIsFoundByItsParts(t *testing.T) {
	m := open(t)
	for key, content := range map[string]string{
		"spaced": "Keep 25 mm from the clamp", "joined": "The shim is 0.5mm", "fixture": "010FX02 is loose",
		"apart": "010FX05 stands by 010R02, 25 bolts of 8 mm", "weld": "WP_1001 is a geo weld",
	} {
		save(m, note(key, content))
	}
	for query, want := range map[string]string{
		"25mm": "spaced", "25MM": "spaced", "5mm": "", "0.5mm": "joined", "FX02": "fixture", "fx02": "fixture", "010FX02": "fixture",
		"R02": "apart", "FX03": "", "WP1001": "weld", "WP1002": "", "FX02 FX07": "fixture",
	} {
		equal(t, query, keys(m.Search(t.Context(), query, Options{Kinds: []Kind{KindNote}})), want)
	}
}

func TestEntriesWithANamesPartsDoNotCrowdOutTheName(t *testing.T) {
	m := open(t)
	notes := []Entry{note("old", "010FX02")}
	for i := range 2 * searchShortlist {
		notes = append(notes, note(fmt.Sprint("n", i), "010FX05 010R02"))
	}
	_, _, err := m.Import(notes)
	check(err)
	equal(t, "found", keys(m.Search(t.Context(), "010FX02", Options{})), "old")
}

func TestOwnFactsComeBeforeBuiltInGotchas(t *testing.T) {
	m := open(t)
	fact := addFact(m, Fact{Category: "misc", Content: "The customer wants every robot, weld and frame named by its station, and the location of each in the report"})
	for _, query := range []string{"robot", "weld", "frame", "location", "robot frame"} {
		found := must(m.Search(t.Context(), query, Options{}))
		if len(found) < 2 || found[0].ID != fact.ID {
			t.Errorf("%s finds %s", query, keys(found, nil))
		}
	}
	equal(t, "a signature", keys(m.Search(t.Context(), "TxRobot.ToolFrame", Options{Limit: 1})), "CS1061:TxRobot.ToolFrame")
}

func TestARuleWithNoStudyHoldsInAll(t *testing.T) {
	m := open(t)
	recall := func(text, study string) string {
		return keys(m.Recall(t.Context(), Situation{Text: text, Study: study}))
	}
	floor := addFact(m, Fact{Category: SceneConstant, Content: "floor 35", Study: "A"})
	must(m.Edit(floor.ID, Patch{Study: new(" ")}))
	equal(t, "emptied", recall("floor", "B"), "floor 35")
	equal(t, "for the model", strings.Contains(must(m.Get(t.Context(), floor.ID)).ForModel(), "unknown"), false)
	must(m.Edit(floor.ID, Patch{Study: new("line a ")}))
	equal(t, "typed by hand", recall("floor", "Line A")+"|"+recall("floor", "B"), "floor 35|")

	must(m.Add(KindFact, Patch{Category: new(SceneConstant), Content: new("fence 2200")}))
	equal(t, "added", recall("fence", "B")+"|"+recall("fence", ""), "fence 2200|fence 2200")
	_, err := m.Add(KindFact, Patch{Category: new("misc"), Content: new("Fence 2200.")})
	equal(t, "a repeat is refused", textMemoryTaken.Is(err), true)

	_, _, err = m.Import([]Entry{{Kind: KindFact, Category: SceneConstant, Content: "riser 500"}})
	check(err)
	equal(t, "imported", recall("riser", "B"), "")
	must(m.Edit(must(m.Search(t.Context(), "riser", Options{}))[0].ID, Patch{}))
	equal(t, "imported and saved", recall("riser", "B"), "riser 500")
}

// Each row is a fact in English, the same in Chinese, and a question about it in each language.
var bilingual = [][4]string{
	{"Keep a clearance of 5 mm between gun and clamp", "焊钳与夹头之间保持 5 毫米间隙", "What gap does the gun need?", "焊枪的间隙要留多少？"},
	{"The cycle time of this line is 58 seconds", "这条线的节拍是 58 秒", "What is our takt?", "目标节拍是多少"},
	{"Robots stand on risers of 500", "机器人都装在 500 的底座上", "How high is the robot's pedestal?", "机器人底座多高？"},
	{"Fences are 2200 high", "围栏高度为 2200", "height of the fence", "护栏的高度"},
	{"Signal names take the prefix of their station", "信号名称以工位号为前缀", "How do we name signals?", "信号怎么命名？"},
	{"The minimum weld pitch is 30", "焊点间距最小为 30", "least distance between welds", "焊点之间的最小距离"},
	{"The customer wants reports as Word files", "客户要求报告用 Word 文件", "Which report does the client want?", "给客户的报告用什么格式"},
	{"Dress the electrodes every 200 spots", "每 200 点修磨一次电极", "When is tip dressing due?", "电极多久修磨一次"},
	{"Grippers may weigh 120 kg as payload", "抓手的负载上限是 120 公斤", "gripper payload", "夹爪负载是多少"},
	{"The floor is at z=-350", "地面在 z=-350", "Where is the ground?", "地面在哪里"},
}

func TestAQuestionFindsAFactInTheOtherLanguage(t *testing.T) {
	for saved, asked := range map[int]int{0: 3, 1: 2} {
		m := open(t)
		for _, row := range bilingual {
			addFact(m, Fact{Category: "misc", Content: row[saved]})
		}
		for _, row := range bilingual {
			equal(t, "search for "+row[asked], keys(m.Search(t.Context(), row[asked], Options{Limit: 1})), row[saved])
			first, _, _ := strings.Cut(keys(m.Recall(t.Context(), Situation{Text: row[asked]})), "|")
			equal(t, "recall for "+row[asked], first, row[saved])
		}
		equal(t, "another subject", keys(m.Recall(t.Context(), Situation{Text: "午饭吃什么 What is for lunch?"})), "")
	}
}

func TestEveryWordOfTheDictionaryFindsItsTranslations(t *testing.T) {
	finds := func(query, text string) bool {
		terms, _ := queryTerms(query, recallTerms)
		return len(terms) > 0 && terms[0].frequency(indexTerms("前"+text+"后")) > 0
	}
	for line := range strings.Lines(tradeWords) {
		english, chinese, isEntry := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), ", ", ","), " = ")
		if !isEntry {
			continue
		}
		for word := range strings.SplitSeq(english, ",") {
			for translation := range strings.SplitSeq(chinese, ",") {
				if !finds(word, translation) || !finds(translation, word) {
					t.Errorf("%s and %s do not find each other", word, translation)
				}
			}
		}
	}
}
