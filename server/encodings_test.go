package server

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const doorList = "Name;X;Y;Z\r\nT\xfcr;1;2;3\r\n"

func TestADefaultEncodingEndsTheQuestion(t *testing.T) {
	s := bareSite(t, nil)
	asked := s.uploadForm("a.csv", doorList)
	equal(t, "at first", fmt.Sprint(asked.at("encoding_in_doubt"), asked.at("tables")), "true []")
	contains(t, asked.text("encodings"), "encoding:windows-1252 label:Western European words:[Tür]", "windows-1250", "windows-1251", "T黵")
	contains(t, s.wantError(422, "encoding_in_doubt", "POST /api/tools/read_uploaded_file", `{"file_id": "f1"}`).text("error.message"), "Tür")
	s.wantError(422, "bad_file", "PATCH /api/files/f1", `{"encoding": "utf-8"}`)

	s.wantError(400, "bad_request", "PUT /api/default-encoding", `{"encoding": "klingon"}`)
	s.want(200, "PUT /api/default-encoding", `{"encoding": "latin1"}`)
	s.restart()
	equal(t, "default", s.want(200, "GET /api/default-encoding", "").text("encoding"), "windows-1252")
	contains(t, s.uploadForm("a.csv", doorList).text("summary"), `"Tür",1,2,3`)
	contains(t, s.uploadForm("a.csv", "Name;X\nTür;1\n").text("summary"), `"Tür",1`)
	s.want(200, "PUT /api/default-encoding", `{"encoding": ""}`)
	equal(t, "without one", s.uploadForm("a.csv", doorList).text("encoding_in_doubt"), "true")
}

func TestAStoredTableOfAGuessedEncodingOpensAndAsks(t *testing.T) {
	s, _ := openReleased(t, filepath.Join(releasedFolder, "0.1.0-edits.zip"))
	s.want(200, "GET /api/tables/t2", "")
	s.want(200, "GET /api/tables/t3", "")
	contains(t, s.wantError(422, "encoding_in_doubt", "POST /api/tools/export_table", `{"table": "t2"}`).text("error.message"), "windows-1252 (Western European)")
	contains(t, s.wantError(422, "encoding_in_doubt", "POST /api/tools/query_table", `{"sql": "select * from t3"}`).text("error.message"), "names.csv")
	contains(t, s.want(200, "GET /api/files/f3/tables", "").text("encodings"), "windows-1252")
	chosen := s.want(200, "PATCH /api/files/f3", `{"encoding": "windows-1252"}`)
	s.want(200, "POST /api/tools/export_table", `{"table": "`+chosen.text("tables.0.id")+`"}`)
}

func TestALongListIsRefusedBeforeItIsLoaded(t *testing.T) {
	s := newSite(t)
	list := s.uploadForm("long.log", strings.Repeat("a\n", 200_001)).text("tables.0.id")
	for _, name := range []string{"compare_weld_list", "import_signals", "select_objects"} {
		contains(t, s.wantError(413, "too_large", "POST /api/tools/"+name, `{"table": "`+list+`"}`).text("error.message"), "200001 rows", "200000 rows")
	}
}

func TestAnMCPClientGivesAnEncoding(t *testing.T) {
	g := newSite(t).guest()
	file := `"name": "a.csv", "base64": "` + base64.StdEncoding.EncodeToString([]byte(doorList)) + `"`
	contains(t, g.call("upload_file", `{`+file+`}`).text("encodings"), "Tür")
	contains(t, g.call("upload_file", `{`+file+`, "encoding": "windows-1252"}`).text("summary"), `"Tür",1,2,3`)
}
