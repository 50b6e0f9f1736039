// Skips reads the output of go test -json, and prints one line for each reason why tests were skipped.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// named is how many tests a line spells out.
const named = 3

// logged matches the first line of what a test logs. A skipped test's last is its reason.
var logged = regexp.MustCompile(`^\s+\w+\.go:\d+: (.*)`)

func main() {
	if err := summarise(os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func summarise(events io.Reader, out io.Writer) error {
	lastLog := map[[2]string]string{}
	skipped := map[string][]string{}
	for decoder := json.NewDecoder(events); ; {
		var event struct{ Action, Package, Test, Output string }
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		test := [2]string{event.Package, event.Test}
		if match := logged.FindStringSubmatch(event.Output); match != nil {
			lastLog[test] = match[1]
		}
		if event.Action == "skip" && event.Test != "" {
			skipped[lastLog[test]] = append(skipped[lastLog[test]], event.Test)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		tests := skipped[reason]
		names := strings.Join(tests[:min(named, len(tests))], ", ")
		if len(tests) > named {
			names += ", …"
		}
		fmt.Fprintf(out, "Skipped %d (%s): %s\n", len(tests), names, reason)
	}
	return nil
}
