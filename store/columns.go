package store

import (
	"database/sql/driver"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// micros scans a column of Unix microseconds.
type micros struct{ time *time.Time }

func (m micros) Scan(column any) error {
	number, _ := column.(int64) // null is the epoch
	*m.time = time.UnixMicro(number)
	return nil
}

// asJSON writes a value as a JSON column, or scans one into a pointer.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.value, jsontext.AllowInvalidUTF8(true))
	return string(encoded), err
}

func (j asJSON) Scan(column any) error {
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return unmarshalColumn(text, j.value)
	default:
		return fmt.Errorf("a JSON column holds %T", column)
	}
}
