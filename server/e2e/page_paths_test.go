package e2e

import (
	"testing"

	"txagent/agent/llm/llmtest"
)

func TestPageShowsWhereEachWeldGoes(t *testing.T) {
	p, model := openDemo(t, "zh-CN")
	model.Script(llmtest.Use("assign_welds", `{"names": ["WP1028", "WP1026", "WP1027", "WP1024"], "operation": "010R02_WELD", "keep_vias": true}`), llmtest.Say("完成"))
	p.say("把 WP1024 交给 010R02")
	p.count(".approval .edit", "", 2)
	p.see(".approval .edit:nth-child(1)", "调整顺序")
	p.see(".approval .edit:nth-child(2)", "换到其他轨迹")
	p.see(".approval .edit:nth-child(2)", "ST010/010R01_WELD #24 → ST010/010R02_WELD #4")
	p.see(".approval", "过渡点保持原位")
	p.look("assignment")
}

func TestPageShowsWhatBecomesOfEachPointOfAMendedPath(t *testing.T) {
	p, model := openDemo(t, "zh-CN")
	model.Script(llmtest.Use("assign_welds", `{"names": ["WP1025"], "operation": "010R03_WELD"}`), llmtest.Say("完成"))
	p.say("把 WP1025 交给 010R03")
	p.see(".approval", "更改前：不可达 1 个")
	for _, effect := range []string{"换到其他轨迹", "010R01_via", "PTP 100%"} {
		p.see(".approval .edit", effect)
	}
	p.look("mended")
}
