//go:build !windows

package cli

// ownsWindow is false where a terminal outlives its program.
func ownsWindow() bool { return false }
