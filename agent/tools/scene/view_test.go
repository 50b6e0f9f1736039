package scene_test

import (
	"bytes"
	"image/png"
	"os"
	"testing"

	"txagent/agent/lookup"
	"txagent/ps/fake"
)

func TestCaptureView(t *testing.T) {
	r := rigOn(t, fake.Demo())
	capture := func(arguments string, phrases ...string) []byte {
		t.Helper()
		before := r.Fake.Snapshot()
		result := r.run("capture_view", arguments, append(phrases, "has not seen this picture")...)
		r.unchangedFrom(before)
		file, err := r.Exports.Find(t.Context(), result.File)
		if err != nil || !result.Picture {
			t.Fatalf("got %+v, %v", result, err)
		}
		data, err := os.ReadFile(file.Path)
		if err == nil {
			_, err = png.Decode(bytes.NewReader(data))
		}
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if bytes.Equal(capture(`{}`), capture(`{"names": ["010FX01"]}`, "zoomed to “ST010/Fixtures/010FX01”")) {
		t.Error("the picture was not zoomed")
	}
	capture(`{"names": ["ST010"]}`)
	r.run("select_objects", `{"names": ["010R01"]}`)
	capture(`{}`, "010R01", "the selection was used")
	r.refuses("capture_view", `{"names": ["020TD01"]}`, lookup.TextAmbiguous)
}
