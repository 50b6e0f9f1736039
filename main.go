// Command txagent is an assistant for Siemens Process Simulate.
package main

import "txagent/server/cli"

// version is set by the linker in a release.
var version = "dev"

func main() {
	cli.Run(version)
}
