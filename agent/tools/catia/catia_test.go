package catia

import (
	"fmt"
	"strings"
	"testing"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const (
	part    = `"catia": {"part": "Floor.CATPart"},`
	product = `"catia": {"product": {"part_number": "Body", "children": [
		{"part_number": "Side", "instance": "Side.1", "xyz": [100, 0, 0], "rpy": [0, 0, 90], "children": [{"part_number": "Sill", "instance": "Sill.1", "xyz": [10, 0, 0]}]},
		{"part_number": "Roof", "instance": "Roof.1", "xyz": [0, 0, 1400]}]}},`
	objects = `"objects": [
		{"id": "car", "name": "Car", "type": "frame", "xyz": [1000, 0, 0], "rpy": [0, 0, 90]},
		{"id": "o", "name": "Weld", "type": "operation"}, {"id": "e", "name": "Empty", "type": "operation"},
		{"id": "v", "name": "via", "type": "via", "parent": "o", "xyz": [1000, 0, 500]},
		{"id": "a", "name": "焊点1", "type": "weld_location", "parent": "o", "xyz": [1000, 20, 5]},
		{"id": "b", "name": "焊点1", "type": "weld_location", "parent": "o", "xyz": [1000, 40, 5]}]`
)

func rigWith(t *testing.T, catia string) *tooltest.Rig {
	cell, err := fake.Parse([]byte("{" + catia + objects + "}"))
	if err != nil {
		t.Fatal(err)
	}
	rig := tooltest.New(t, cell)
	rig.Add(Tools()...)
	return rig
}

func TestTheTreeIsInTheProductsFrame(t *testing.T) {
	rig := rigWith(t, product)
	result, err := rig.Call("catia_read_tree", `{}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = "[[Side Side.1 100 0 0 0 0 90 1 Body/Side.1] [Sill Sill.1 100 10 0 0 0 90 2 Body/Side.1/Sill.1] [Roof Roof.1 0 0 1400 0 0 0 1 Body/Roof.1]]"
	if got := fmt.Sprint(rig.Rows(result.Table).Rows[1:]); got != want {
		t.Errorf("got %s", got)
	}
	if result, err = rig.Call("catia_read_tree", `{"depth": 1}`); err != nil || strings.Contains(result.Text, "Sill") || !strings.Contains(result.Text, "below 1 were not read") {
		t.Errorf("got %q, %v", result.Text, err)
	}
	if _, err = rig.Call("catia_read_tree", `{"depth": -1}`); !textCatiaBadDepth.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestAnInstanceUnderAnUnreadableOneHasNoPose(t *testing.T) {
	top := placed{"Body", &geom.Identity}
	if at := top.child(ps.CatiaNode{}).child(ps.CatiaNode{Pose: &geom.Identity}); at.pose != nil {
		t.Errorf("got %v", at.pose)
	}
}

func TestTheExportWritesWhatItsPreviewShows(t *testing.T) {
	rig := rigWith(t, part)
	const arguments = `{"operation": "Weld", "frame": "Car", "point_type": "WeldPoint"}`
	preview, err := rig.Preview("catia_export_points", arguments)
	if err != nil || preview.Revertible || preview.Harmless || !strings.Contains(preview.Summary.Error(), "Floor.CATPart") ||
		len(preview.Edits) != 2 || preview.Edits[1].After != "xyz(40, 0, 5)" || len(rig.Fake.CatiaSets()) > 0 {
		t.Fatalf("got %+v, %v", preview, err)
	}
	result, err := rig.Call("catia_export_points", arguments)
	if sets := rig.Fake.CatiaSets(); err != nil || len(sets) != 1 || fmt.Sprint(sets[0].Points) != "[{焊点1 [20 0 5]} {焊点1 [40 0 5]}]" {
		t.Fatalf("got %v, %v", sets, err)
	}
	if _, err = rig.Revert(result.Change); !tool.TextNotRevertible.Is(err) {
		t.Errorf("revert: got %v", err)
	}
	if result, err = rig.Call("catia_export_points", `{"operation": "Empty"}`); err != nil || !strings.Contains(result.Text, "nothing was written") || len(rig.Fake.CatiaSets()) != 1 {
		t.Errorf("got %q, %v", result.Text, err)
	}
}

func TestAFrameThatMovesAfterThePreviewStopsTheExport(t *testing.T) {
	rig := rigWith(t, part)
	_, approval, err := rig.Gate.Call(t.Context(), tool.Caller{Name: "test"}, "catia_export_points", []byte(`{"frame": "Car"}`))
	if err != nil {
		t.Fatal(err)
	}
	rig.Fake.Move("car", geom.Identity)
	if _, err = rig.Gate.Answer(t.Context(), approval.ID, true, ""); err == nil || msg.From(err).Code() != "stale" || len(rig.Fake.CatiaSets()) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestTheWrongDocumentOrNoCatia(t *testing.T) {
	for _, c := range [][2]string{{"", "catia_read_tree"}, {"", "catia_export_points"}, {part, "catia_read_tree"}, {product, "catia_export_points"}} {
		rig := rigWith(t, c[0])
		if _, err := rig.Preview(c[1], `{}`); !ps.TextUnsupported.Is(err) || tool.Offered(tool.Catia, rig.Queue.Windows()...) != (c[0] != "") {
			t.Errorf("%s: got %v", c, err)
		}
	}
}

func TestAnExportThatBreaksOffSaysWhatIsLeft(t *testing.T) {
	order := ps.CatiaPoints{Set: "S", Points: make([]ps.CatiaPoint, 3)}
	for answer, want := range map[string]string{
		`{"written": 1, "error": "RPC"}`:    "1 of 3 points written: RPC",
		`{"written": 3, "error": "Update"}`: "3 of 3 points written: Update",
		`{"written": 2}`:                    "2 of 3 points written: CATIA gave no reason",
	} {
		if _, err := outcome(order, ps.Answer{Result: []byte(answer)}); !textCatiaBrokeOff.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", answer, err)
		}
	}
}
