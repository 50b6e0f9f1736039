package files

import (
	"fmt"
	"strings"
	"testing"

	"txagent/store/msg"
)

func TestNumbers(t *testing.T) {
	for column, want := range map[string]string{
		"1.5| -2 |+3|.5|−4|007|1e-3|1.234E+03": "1.5 -2 3 0.5 -4 7 0.001 1234",
		"1,234|2,5|0,125|1234,567":             "1.234 2.5 0.125 1234.567",
		"１２．５|－３":                              "12.5 -3",
		"1.234|7":                              "1.234 7",
		"1,234|2,345.5|1,234,567.5":            "1234 2345.5 1.2345675e+06",
		"1.234|2.345,5":                        "1234 2345.5",
		"1 234,5|1'234.5|1\u00a0234":           "1234.5 1234.5 1234",
		"1,5|2.5":                              "1.5 2.5",
		"n/a||1E5|NaN|Inf|0x10|1_0|5 mm|-|1.":  "- - - - - - - - - -",
		"1,2,3|100,200,300|100 200|1.2.3|1e+999|1234567890123456": "- - - - - -",
		"1,234|n/a|7":   "Is “1,234” 1.234 or 1234?",
		"-1,234|12.5":   "Is “-1,234” -1.234 or -1234?",
		"1.234|12,5":    "Is “1.234” 1.234 or 1234?",
		"1.234|2,345":   "Is “1.234” 1.234 or 1234?",
		"1,234|1,5|1.5": "Is “1,234” 1.234 or 1234?",
	} {
		var cells []any
		for text := range strings.SplitSeq(column, "|") {
			cells = append(cells, text)
		}
		values, ok, err := Numbers(cells)
		var got []string
		for i, value := range values {
			if got = append(got, fmt.Sprint(value)); !ok[i] {
				got[i] = "-"
			}
		}
		if err == nil && strings.Join(got, " ") != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", column, got, err, want)
		}
	}
	if values, ok, err := Numbers([]any{7, nil, true, 1.5}); err != nil || fmt.Sprint(values, ok) != "[7 0 0 1.5] [true false false true]" {
		t.Errorf("got %v, %v, %v", values, ok, err)
	}
}

func TestANumberThatCouldBeTwoIsAQuestion(t *testing.T) {
	u := newUploads(t)
	for content, value := range map[string]string{
		"N;X;Y\na;1,234;5\nb;7;6\n":           "1,234",
		"N,X,Y\na,\"1,234\",5.5\nb,7,6\n":     "1,234",
		"N;X;Y\na;1.234;0,8\nb;7;6\n":         "1.234",
		"N;X;Y\na;1.269;556\nb;7;6\n":         "1.269",
		"N,X,Y\na,1.269,556\nb,7,6\n":         "1.269",
		"N;X;Note\na;1,234;1,5\nb;7;x\nc;8;y": "1,234",
	} {
		upload := u.add("a.csv", content)
		rows := u.load("", upload.Tables[0].Handle)
		_, _, err := ColumnNumbers(rows, 1)
		if rows.Rows[0][1] != value || rows.Rows[1][1] != "7" || !textNumberEitherWay.Is(err) ||
			!strings.Contains(upload.Summary.In(msg.English), `Does `+value+` in the column "X" have decimals or thousands?`) {
			t.Errorf("%q: got %v, %v\n%s", content, rows.Rows, err, upload.Summary.In(msg.English))
		}
	}
}

func TestAPointBeforeThreeDigits(t *testing.T) {
	for content, want := range map[string]string{
		"N;X;Y;Z\na;1.269;556;711":                `"a","1.269",556,711`,
		"N,X,Y,Z\na,1.269,556,1.711":              `"a","1.269",556,"1.711"`,
		"N,No,X,Y,Z,T\na,17,1.269,55.600,7.110,2": `"a",17,1.269,55.6,7.11,2`,
		"N,X,Y,Z\na,126.912,556,711":              `"a",126.912,556,711`,
		"N;X;Y;Z\na;1.269;0.556;7.110":            `"a",1.269,0.556,7.11`,
		"N;X;Y;Gauge\na;1268.730;555.890;0,8":     `"a",1268.73,555.89,0.8`,
		"N;X;Y;Gauge\na;1268,730;555,890;0.8":     `"a",1268.73,555.89,0.8`,
		"N;X;Y;Gauge\na;1268.730;555.890;0,800":   `"a",1268.73,"555.890",0.8`,
	} {
		if got := shown(mustRead(t, "a.csv", content).sheets[0]); !strings.HasSuffix(got, want+",2") {
			t.Errorf("%q: got %s", content, got)
		}
	}
}

func TestIDsThatWouldBecomeOneNumberStayText(t *testing.T) {
	got := shown(mustRead(t, "a.csv", "ID,Gauge,X\n1.1,1.2,-1.5\n1.2,1.20,1.5\n1.9,1.2,1.50\n1.10,1.2,2.5\n").sheets[0])
	if want := `ID|Gauge|X|_row / "1.1",1.2,-1.5,2 / "1.2",1.2,1.5,3 / "1.9",1.2,1.5,4 / "1.10",1.2,2.5,5`; got != want {
		t.Errorf("got %s", got)
	}
}
