package files

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"txagent/agent/table"
	"txagent/store/msg"
)

const western = "windows-1252"

func encoded(t testing.TB, text, name string) string {
	encoding, err := htmlindex.Get(name)
	check(t, err)
	text, err = encoding.NewEncoder().String(text)
	check(t, err)
	return text
}

func TestEncodingsThatAreNotAsked(t *testing.T) {
	digits := strings.Repeat("W1001,1200.5,-300\n", 5000)
	prose := strings.Repeat("左前门内板的焊点已经移动，请在下一个版本中检查它们的位置和方向。\n", 9)
	for _, c := range []struct {
		text, mark, saved string
		user              encodings
	}{
		{"Name,X\n", "", "utf-8", encodings{}},
		{"名称,X\n👍,\x1b\uFFFD\n", "", "utf-8", encodings{usual: "gbk"}},
		{"Name,RX (°)\n" + digits, "", "utf-8", encodings{}},
		{"名称,X\n", "\uFEFF", "utf-8", encodings{asked: "gbk"}},
		{"名称,X\n", "\uFEFF", "utf-16le", encodings{}},
		{"名称,X\n", "\uFEFF", "utf-16be", encodings{}},
		{"名称,X\n" + digits, "", "utf-16le", encodings{}},
		{"Name,X\n" + digits, "", "utf-16be", encodings{}},
		{digits + prose, "", "gbk", encodings{usual: western}},
		{"Schweißpunkt;X\n", "", western, encodings{asked: "cp1252"}},
		{"Tür;X\n", "", western, encodings{usual: western}},
		{`<?xml version="1.0" encoding="iso-8859-1"?><a>Tür</a>`, "", western, encodings{}},
	} {
		got, err := decode([]byte(encoded(t, c.mark+c.text, c.saved)), c.user)
		if err != nil || got != (decoded{c.text, c.saved}) {
			t.Errorf("%.20q in %s: got %.20q in %s, %v", c.text, c.saved, got.content, got.encoding, err)
		}
	}
}

func TestNoByteIsLost(t *testing.T) {
	if _, err := decode([]byte("a\nMa\xdf"), encodings{asked: "utf-8"}); !textUploadWrongEncoding.Is(err) || !strings.Contains(err.Error(), "Line 2") {
		t.Errorf("got %v", err)
	}
	if _, err := decode([]byte("Ma\xdf;"), encodings{usual: "gbk"}); !errors.Is(err, errEncodingInDoubt) {
		t.Errorf("a default that cannot read it gives %v", err)
	}
}

func TestADoubtShowsTheRightWordsAmongItsChoices(t *testing.T) {
	u := newUploads(t)
	for name, want := range map[string][2]string{
		"german.csv": {western, "Fügeelement"}, "czech.csv": {"windows-1250", "Číslo"}, "tags-cp1250.csv": {"windows-1250", "Upínač9_zavřen"},
		"japanese.csv": {"shift_jis", "スポット"}, "step7.asc": {western, "öffnen"}, "russian.csv": {"windows-1251", "Точка"}, "door.csv": {western, "Tür"},
	} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			data = []byte(encoded(t, "Name;X\n"+want[1]+";1\n", want[0]))
		}
		upload := u.add(name, string(data))
		if !upload.InDoubt && upload.Encoding == want[0] {
			continue // the detector was sure, and right
		}
		right := slices.IndexFunc(upload.Choices, func(c Choice) bool { return c.Encoding == want[0] })
		if len(upload.Tables) > 0 || right < 0 || !slices.Contains(upload.Choices[right].Words, want[1]) || !strings.Contains(upload.Question().Error(), want[1]) {
			t.Errorf("%s: %s", name, upload.Summary.In(msg.English))
		}
	}
}

func TestChoosingAnEncodingGivesTheTables(t *testing.T) {
	u := newUploads(t)
	door := encoded(t, "Tür;X\nW1;1\n", western)
	if sent := u.attach("a", u.add("a.csv", door).ID)[0]; !sent.InDoubt || len(sent.Tables) > 0 || !strings.Contains(sent.Summary.In(msg.English), "T黵") {
		t.Errorf("got %+v", sent)
	}
	wrong, err := u.Reread(t.Context(), "f1", "gbk")
	check(t, err)
	if _, err = u.Reread(t.Context(), "f1", "utf-9"); !textUploadEncoding.Is(err) {
		t.Errorf("got %v", err)
	}
	u.load("a", wrong.Tables[0].Handle)
	right, err := u.Reread(t.Context(), "f1", western)
	check(t, err)
	if rows := u.load("a", right.Tables[0].Handle); right.InDoubt || rows.Columns[0] != "Tür" {
		t.Errorf("got %v with %v", right, rows.Columns)
	}
	if _, err = u.tables.Load(t.Context(), "a", wrong.Tables[0].Handle); !table.TextTableNotYours.Is(err) {
		t.Errorf("the garbled table gives %v", err)
	}
}

func TestTheDetectorIsRightOrAsks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sure := 0
	for encoding, words := range map[string]string{
		"gbk": "焊点 左前门 内板 删除 涂胶 螺柱 地板 加强件", "big5": "焊點 左前門 內板 刪除 塗膠 螺柱 地板 加強件", "shift_jis": "スポット 打点 接着剤 削除 部品 ドア 左前",
		"euc-kr": "용접 도어 삭제 부품 접착제 왼쪽", western: "Tür entfällt Schweißpunkt Träger geändert außen", "windows-1250": "svorník díl bodový zavřen čidlo upínač",
		"windows-1251": "Точка дверь удалено деталь клей датчик наличия", "windows-1254": "kapı kaynak noktası yapıştırıcı parça",
	} {
		all := strings.Fields(words)
		for range 40 {
			first := random.IntN(len(all))
			list := all[first : first+1+random.IntN(len(all)-first)]
			text := "Name;X;Y;Z;Note\n"
			for row := range 1 << random.IntN(7) {
				text += fmt.Sprintf("W%d;%d;1;2;%s\n", row, random.IntN(3000), list[random.IntN(len(list))])
			}
			got, err := decode([]byte(encoded(t, text, encoding)), encodings{})
			if err == nil && got.content != text {
				t.Fatalf("%s is read as %s: %.80q", encoding, got.encoding, got.content)
			}
			if err == nil && got.encoding == encoding {
				sure++
			}
		}
	}
	t.Logf("sure of %d", sure)
	if sure == 0 {
		t.Error("it always asks")
	}
}
