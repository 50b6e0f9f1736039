package table

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"txagent/store/msg"
)

// sandboxSource keeps sorts off the disk, and makes "typo" an error instead of a string.
const sandboxSource = ":memory:?_dqs=0&_pragma=temp_store(memory)&_pragma=journal_mode(off)"

// sandbox is a private in-memory database that lasts for one query.
type sandbox struct {
	pool    *sql.DB
	conn    *sql.Conn
	limits  limits
	unwatch func()

	tables    map[string]map[string]source // by handle, then by column in lower case
	described []string                     // each table with its columns, for errors
	read      map[string][]source          // the columns that the statement reads, by name
	scans     int                          // how many tables its plan reads in full
	loading   bool                         // our own statements are running
	denied    bool
	memory    *allowance
}

// source is a column of a loaded table.
type source struct {
	kind
	quoted, handle string
}

func openSandbox(ctx context.Context, limits limits) (*sandbox, error) {
	pool, err := sql.Open("sqlite", sandboxSource)
	if err != nil {
		return nil, err
	}
	b := &sandbox{pool: pool, limits: limits, tables: map[string]map[string]source{}, unwatch: func() {}}
	if b.conn, err = pool.Conn(ctx); err != nil {
		_ = pool.Close()
		return nil, err
	}
	err = b.conn.Raw(func(conn any) error {
		b.unwatch = b.watch(ctx, conn)
		return conn.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(b.authorize)
	})
	if err == nil {
		_, err = sqlite.Limit(b.conn, sqlite3.SQLITE_LIMIT_ATTACHED, 0)
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

// close has no error to report, since nothing in a sandbox is kept.
func (b *sandbox) close() {
	b.unwatch()
	_ = b.conn.Close()
	_ = b.pool.Close()
}

// authorize allows selecting from the loaded tables, and nothing else.
func (b *sandbox) authorize(action sqlite.AuthorizerActionCode, table, name, _, _ string) sqlite.AuthorizerReturnCode {
	if b.loading {
		return sqlite.AuthorizerOK
	}
	allowed := false
	table, name = strings.ToLower(table), strings.ToLower(name)
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRecursive:
		allowed = true
	case sqlite.AuthFunction:
		allowed = name != "load_extension"
	case sqlite.AuthRead:
		if column, ours := b.tables[table][name]; ours {
			b.read[name] = append(b.read[name], column)
		}
		// Counting rows reads a column with no name, even from a WITH table.
		counted := name == "" && !strings.HasPrefix(table, "pragma_") && !strings.HasPrefix(table, "sqlite_")
		allowed = counted || b.tables[table] != nil || table == "json_each" || table == "json_tree"
	}
	if !allowed {
		b.denied = true
		return sqlite.AuthorizerDeny
	}
	return sqlite.AuthorizerOK
}

// compile checks a statement without running it, and notes the columns that it reads.
func (b *sandbox) compile(ctx context.Context, sql string) error {
	b.read = map[string][]source{}
	b.scans = 0
	rows, err := b.conn.QueryContext(ctx, "EXPLAIN QUERY PLAN "+sql)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var unused any
		var step string
		if err = rows.Scan(&unused, &unused, &unused, &step); err != nil {
			return err
		}
		if strings.HasPrefix(step, "SCAN ") {
			b.scans++
		}
	}
	return rows.Err()
}

// index covers the joins for which SQLite builds no index by itself, such as FULL JOIN,
// and would read one table again for each row of the other.
func (b *sandbox) index(ctx context.Context, keys []string) error {
	if b.scans < 2 {
		return nil
	}
	b.loading = true
	defer func() { b.loading = false }()
	var script strings.Builder
	for _, key := range keys {
		for handle, columns := range b.tables {
			if column, has := columns[key]; has {
				fmt.Fprintf(&script, "CREATE INDEX IF NOT EXISTS %s ON %s (%s);", quoteName(handle+" "+key), handle, column.quoted)
			}
		}
	}
	_, err := b.conn.ExecContext(ctx, script.String()+"ANALYZE")
	return err
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// add copies a loaded table in, under its handle.
func (b *sandbox) add(ctx context.Context, handle string, t *Table) error {
	b.loading = true
	defer func() { b.loading = false }()
	columns := map[string]source{}
	var names, definitions []string
	for i, name := range Unique(t.Columns) {
		kind := t.kindOf(i)
		quoted := quoteName(name)
		columns[strings.ToLower(name)] = source{kind, quoted, handle}
		names = append(names, quoted)
		definitions = append(definitions, quoted+" "+markWords(kind.sqlType(), t.wordingOf(i)))
	}
	b.tables[handle] = columns
	b.described = append(b.described, fmt.Sprintf("%s(%s)", handle, msg.Clip(strings.Join(names, ", "), 2000)))
	if _, err := b.conn.ExecContext(ctx, fmt.Sprintf("CREATE TABLE %s (%s)", handle, strings.Join(definitions, ", "))); err != nil {
		return err
	}
	// Many rows to a statement, and one statement for most of them, load fastest.
	const valuesPerInsert = 500
	batch := max(valuesPerInsert/len(names), 1)
	rest := len(t.Rows) % batch
	if err := b.insert(ctx, handle, t.Rows[:len(t.Rows)-rest], batch); err != nil {
		return err
	}
	return b.insert(ctx, handle, t.Rows[len(t.Rows)-rest:], rest)
}

func (b *sandbox) insert(ctx context.Context, handle string, rows [][]any, batch int) error {
	if len(rows) == 0 {
		return nil
	}
	holes := "(?" + strings.Repeat(",?", len(rows[0])-1) + ")"
	statement, err := b.conn.PrepareContext(ctx, "INSERT INTO "+handle+" VALUES "+holes+strings.Repeat(","+holes, batch-1))
	if err != nil {
		return err
	}
	defer statement.Close()
	var values []any
	for chunk := range slices.Chunk(rows, batch) {
		values = values[:0]
		for _, row := range chunk {
			for _, cell := range row {
				values = append(values, toSQL(cell))
			}
		}
		if _, err = statement.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
	return nil
}

// toSQL makes a whole number an integer, so that 'W' || 7 is not 'W7.0'.
func toSQL(cell any) any {
	if number, ok := cell.(float64); ok && number == math.Trunc(number) && math.Abs(number) <= maxExact {
		return int64(number)
	}
	return cell
}
