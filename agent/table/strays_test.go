package table

import (
	"strings"
	"testing"
)

func TestOneWordAmongNumbersGivesTheRightAnswerOrNamesItsCell(t *testing.T) {
	r := newRig(t)
	gaps := New("name", "x", RowColumn)
	for i, x := range []any{0.2, "n/a", 1.5, 0.9} {
		gaps.Add(string(rune('a'+i)), x, i+2)
	}
	r.save("", gaps)
	r.save("", &Table{Columns: []string{"name", "x"}, Rows: [][]any{{"a", 4}}})
	for _, sql := range []string{
		"select avg(x) from t1", "select max(x) from t1", "select name from t1 where abs(x) < 0.5", "select sum(t1.x) from t1",
		"select x * 2 from t1", "select -x from t1", "select (x) + 1 from t1", "select * from t1 where x > 1", "select * from t1 where not x",
		"select * from t1 order by x desc", "select name, x from t1 order by 2 desc", "select * from t1 order by 2 desc",
		"select cast(x as real) from t1", "select avg(coalesce(x, 0)) from t1", "select avg(distinct x) from t1", "select printf('%.1f', x) from t1",
		"select avg(d) from (select x as d from t1)", "select max(e) from (select d e from (select x d from t1))", "select avg(x) from (select * from t1)",
		"with c(n, d) as (select name, x from t1) select sum(d) from c", "select 1 from t1 a join t2 b on a.x > b.x", "select round(x, 1) as x from t1",
		"select sum(case when name > 'a' then x end) from t1", "select sum(x) over () from t1", "select 1 from t1 where 1 between 0 and x",
		"select (select x from t1 where name = 'b') + 1", "select abs((select x from t1 limit 1 offset 1))", "select 2 > (select (select x from t1))",
	} {
		_, err := r.Query(t.Context(), "", sql)
		if !textSQLStrayText.Is(err) || !strings.Contains(err.Error(), `"n/a" in row 3`) {
			t.Errorf("%s: got %v", sql, err)
		}
	}
	for sql, want := range map[string]string{
		"select round(avg(number(x)), 3), max(number(x)) from t1":       "0.867,1.5",
		"select name from t1 where abs(number(x)) < 0.5":                `"a"`,
		"select name, x from t1 where x = 'n/a'":                        `"b","n/a"`,
		"select x from t1 where x not in ('n/a') order by x":            "0.2",
		"select count(x), count(distinct x) from t1 group by x":         "1,1",
		"select max(x) from (select number(x) as x from t1)":            "1.5",
		"select number(x) as x from t1 order by x desc":                 "1.5",
		"select b.x * 2, a.x from t1 a join t2 b using (name)":          "8,0.2",
		"select max(name), name || x from t1 where x is not null":       `"d","d0.9"`,
		"select (select x from t1 where name = 'b')":                    `"n/a"`,
		"select x, name from t1 order by 2 desc":                        `0.9,"d"`,
		"with c(n, d) as (select name, x from t1) select max(n) from c": `"d"`,
	} {
		if answer, err := r.Query(t.Context(), "", sql); err != nil || QuoteRow(answer.Rows[0], minCell) != want {
			t.Errorf("%s: got %v, %v", sql, answer, err)
		}
	}
}
