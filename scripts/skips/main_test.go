package main

import (
	"strings"
	"testing"
)

func TestEachReasonGetsOneLine(t *testing.T) {
	var out strings.Builder
	err := summarise(strings.NewReader(`
		{"Action": "output", "Test": "TestA", "Output": "    a_test.go:5: no browser\n"}
		{"Action": "output", "Test": "TestB", "Output": "    b_test.go:9: no browser\n"}
		{"Action": "output", "Test": "TestC", "Output": "    c_test.go:1: a log of a test that passes\n"}
		{"Action": "skip", "Test": "TestA"} {"Action": "skip", "Test": "TestB"} {"Action": "pass", "Test": "TestC"}
		{"Action": "skip", "Package": "with no tests"}`), &out)
	if want := "Skipped 2 (TestA, TestB): no browser\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
