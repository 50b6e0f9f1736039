package tool_test

import (
	"context"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/store/msg"
)

type spelledArgs struct {
	lookup.Targets
	DX    tool.Length `json:"dx,omitzero"`
	Count int         `json:"count,omitzero"`
	All   bool        `json:"all,omitzero"`
	Mode  string      `json:"mode,omitzero" enum:"a,b"`
	Text  string      `json:"text,omitzero"`
	Steps []struct {
		X float64 `json:"x"`
		Y float64 `json:"y,omitzero"`
	} `json:"steps,omitzero"`
}

func TestArgumentsWithOneMeaningAreTaken(t *testing.T) {
	var got []byte
	rig := tooltest.New(t, nil)
	info := tool.Info{Name: "spelled", Group: tool.Core}
	rig.Add(tool.Read(info, func(_ context.Context, _ *tool.Call, args spelledArgs) (_ tool.Output, err error) {
		got, err = json.Marshal(args)
		return tool.Output{Summary: lookup.TextScopeStudy.With()}, err
	}))
	for given, want := range map[string]string{
		`{"dx": " -5.5", "count": "+3", "all": "True", "text": "5"}`: `{"dx":-5.5,"count":3,"all":true,"text":"5"}`,
		`{"names": "[\"A\", \"5\"]"}`:                                `{"names":["A","5"]}`,
		`{"steps": "[{\"x\": \"1\", \"y\": null}]"}`:                 `{"steps":[{"x":1}]}`,
		`{"steps": ["{\"x\": 2}"]}`:                                  `{"steps":[{"x":2}]}`,
		`{"mode": "", "dx": null, "text": "[1]"}`:                    `{"text":"[1]"}`,
		`{"names": ["A"], "table": ""}`:                              `{"names":["A"]}`,
		`{"names": "[]"}`:                                            `{"names":[]}`, // no objects, and not the selection
	} {
		if _, err := rig.Call("spelled", given); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v", given, got, err)
		}
	}
	for _, given := range []string{
		`{"table": ""}`, `{"names": ""}`, `{"names": "null"}`, `{"names": [], "table": ""}`,
		`{"dx": "1,5"}`, `{"dx": "5 m"}`, `{"dx": ""}`, `{"dx": "NaN"}`, `{"dx": "1e99"}`, `{"dx": "+-5"}`, `{"dx": "null"}`,
		`{"count": "2.5"}`, `{"all": "yes"}`, `{"mode": "c"}`, `{"steps": [{"x": null}]}`,
	} {
		if _, err := rig.Call("spelled", given); err == nil || !strings.HasPrefix(msg.From(err).Code(), "bad_arguments") {
			t.Errorf("%s: got %s, %v", given, got, err)
		}
	}
}
