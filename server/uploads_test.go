package server

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const formType = "multipart/form-data; boundary=BOUND"

// formOf takes pairs of a field and its content. A field with a dot is a file's name.
func formOf(pairs ...string) string {
	var body strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		name := fmt.Sprintf("name=%q", pair[0])
		if strings.Contains(pair[0], ".") {
			name = fmt.Sprintf(`name="file"; filename=%q`, pair[0])
		}
		fmt.Fprintf(&body, "--BOUND\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n", name, pair[1])
	}
	return body.String() + "--BOUND--\r\n"
}

func (s *site) uploadForm(pairs ...string) document {
	s.t.Helper()
	return s.want(201, "POST /api/files", formOf(pairs...), "Content-Type", formType)
}

const westernList = "Schwei\xdfpunkt;X\r\nW1;1,5\r\n"

func TestAnUploadIsATableAndOutlastsARestart(t *testing.T) {
	s := bareSite(t, nil)
	upload := s.want(201, "POST /api/files", formOf("../焊点.csv", westernList), "Content-Type", formType, "Accept-Language", "zh-CN")
	contains(t, upload.text("summary"), `文件 f1，"焊点.csv"`, `windows-1252（西欧）："Schweißpunkt"`)
	equal(t, "upload", fmt.Sprint(upload.at("tables"), upload.at("encoding_in_doubt")), "[] true")
	s.restart()
	upload = s.want(200, "PATCH /api/files/f1", `{"encoding": "windows-1252"}`)
	rows := s.want(200, "GET /api/tables/"+upload.text("tables.0.id"), "")
	equal(t, "table", rows.text("columns")+rows.text("rows"), "[Schweißpunkt X _row][[W1 1.5 2]]")
	equal(t, "export", s.want(200, "POST /api/tools/export_table", `{"table": "t1", "filename": "a.csv"}`).text("file"), "f2")
	for id, want := range map[string]string{"f1": westernList, "f2": "\uFEFFSchweißpunkt,X,_row\nW1,1.5,2\n"} {
		response := s.request("GET /api/files/"+id, "")
		equal(t, id, string(must(io.ReadAll(response.Body))), want)
		response.Body.Close()
	}
	s.wantError(404, "no_file", "PATCH /api/files/f2", `{"encoding": "gbk"}`)
	s.wantError(404, "no_file", "GET /api/files/f3", "")
}

func TestTheEncodingMayComeBeforeOrAfterTheFile(t *testing.T) {
	s := bareSite(t, nil)
	for _, upload := range []document{
		s.uploadForm("encoding", "latin1", "a.csv", westernList), s.uploadForm("a.csv", westernList, "encoding", "latin1"),
	} {
		contains(t, upload.text("summary"), "Schweißpunkt")
		equal(t, "in doubt", upload.text("encoding_in_doubt"), "false")
	}
}

func TestBadUploads(t *testing.T) {
	s := bareSite(t, nil)
	s.wantError(400, "bad_request", "POST /api/files", westernList)
	whole := formOf("a.csv", westernList)
	for _, body := range []string{
		"", formOf(), formOf("file", westernList), formOf("a.csv", "a", "b.csv", "b"), formOf("a.csv", "a", "encodign", "gbk"),
		formOf("a.csv", "a", "encoding", "klingon"), whole[:len(whole)-20], whole[:len(whole)-4],
	} {
		s.wantError(400, "bad_request", "POST /api/files", body, "Content-Type", formType)
	}
	s.wantError(422, "bad_file", "POST /api/files", formOf("a.xls", strings.Repeat("a", 8<<20)), "Content-Type", formType)
	s.wantError(413, "too_large", "POST /api/files", formOf("a.json", strings.Repeat("[", 1000)), "Content-Type", formType)
	equal(t, "files left", len(must(os.ReadDir(filepath.Join(s.folder, "uploads")))), 0)
}

func TestExportFolders(t *testing.T) {
	s, folder := bareSite(t, nil), t.TempDir()
	export := fmt.Sprintf(`{"data": [["a"]], "folder": %q}`, folder)
	equal(t, "at first", s.want(200, "GET /api/export-folders", "").text("folders"), "[]")
	s.wantError(422, "bad_arguments", "POST /api/tools/export_table", export)
	s.wantError(422, "bad_folder", "PUT /api/export-folders", `{"folders": ["jobs"]}`)
	s.want(200, "PUT /api/export-folders", fmt.Sprintf(`{"folders": [%q]}`, folder))
	s.wantError(400, "bad_request", "PUT /api/export-folders", `{}`)
	s.restart()
	s.want(200, "POST /api/tools/export_table", export)
	equal(t, "exported", must(os.ReadDir(folder))[0].Name(), "a.xlsx")
	s.want(200, "PUT /api/export-folders", `{"folders": []}`)
	s.wantError(422, "bad_arguments", "POST /api/tools/export_table", export)
}
