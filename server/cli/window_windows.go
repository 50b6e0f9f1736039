package cli

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// ownsWindow is true if the console was made for this program, as by a double click, and so
// closes with it. A shell's console has the shell attached too.
func ownsWindow() bool {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return false
	}
	var ids [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	attached, _, _ := list.Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)))
	return attached == 1
}
