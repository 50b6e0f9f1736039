package plugin

import (
	"io/fs"
	"testing"
)

// The tests may run as root, whom no folder refuses.
func TestARefusedWriteAsksForAnAdministrator(t *testing.T) {
	if err := PS("eMPower").explain(&fs.PathError{Op: "mkdir", Err: fs.ErrPermission}); !textPluginNeedsAdministrator.Is(err) {
		t.Errorf("got %v", err)
	}
}
