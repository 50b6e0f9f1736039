package plugin

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
)

const (
	coreName     = "TxAgent"
	sdkFile      = "Tecnomatix.Engineering.dll"
	manifestFile = "TxAgent.json"

	// In the data folder.
	logFile           = "plugin.log"
	oldLogFile        = "plugin.old.log"
	webViewDataFolder = "webview2"
)

// PS is the eMPower folder of a Process Simulate.
type PS string

// FindPS takes the folder that is given, which may also be the one above eMPower. With none,
// it takes the one in the registry, or else the only one in the usual folders.
func FindPS(given string) (PS, error) {
	if given != "" {
		if found := holdingSDK(given, filepath.Join(given, "eMPower")); found != nil {
			return PS(found[0]), nil
		}
		return "", TextPluginNotPS.With("folder", given, "file", sdkFile)
	}
	found := holdingSDK(registeredFolder())
	if programs := os.Getenv("ProgramFiles"); found == nil && programs != "" {
		for _, pattern := range []string{"Tecnomatix*", "Siemens/Tecnomatix*", "Tecnomatix/*"} {
			matches, _ := filepath.Glob(filepath.Join(programs, pattern, "eMPower")) // the patterns are sound
			found = append(found, holdingSDK(matches...)...)
		}
	}
	switch len(found) {
	case 0:
		return "", TextPluginNoPS.With()
	case 1:
		return PS(found[0]), nil
	}
	return "", TextPluginSeveralPS.With("folders", found)
}

func holdingSDK(folders ...string) (found []string) {
	for _, folder := range folders {
		if absolute, err := filepath.Abs(folder); folder != "" && err == nil && exists(filepath.Join(folder, sdkFile)) {
			found = append(found, absolute)
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Folder is where the plugin's files go.
func (p PS) Folder() string { return filepath.Join(string(p), "DotNetCommands", coreName) }

func (p PS) registrationFile() string {
	return filepath.Join(string(p), "DotNetExternalApplications", coreName+".xml")
}

// sdk lists the SDK's assemblies that are there. A unit that needs another fails by itself.
func (p PS) sdk() []string {
	var paths []string
	for _, name := range []string{sdkFile, "Tecnomatix.Engineering.Ui.dll", "Tecnomatix.Engineering.Olp.dll"} {
		paths = append(paths, filepath.Join(string(p), name))
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
}

// Manifest says what is installed. The plugin reads it too.
type Manifest struct {
	Fingerprint string `json:"fingerprint"`
	Program     string `json:"program,omitempty"` // what the plugin starts when no daemon runs
	Data        string `json:"data,omitempty"`    // empty for the default of whoever runs PS
	Units       []Unit `json:"units"`
}

// Unit is a feature that is compiled apart.
type Unit struct {
	Name       string   `json:"name"`
	Operations []string `json:"operations"`
	Parts      []string `json:"parts"`
	Error      string   `json:"error,omitempty"` // the compiler's message; the unit is missing then
}

// Manifest reads what the installer wrote.
func (p PS) Manifest() (m Manifest, err error) {
	data, err := os.ReadFile(filepath.Join(p.Folder(), manifestFile))
	if err != nil || json.Unmarshal(data, &m) != nil || !exists(p.registrationFile()) {
		return Manifest{}, TextPluginNotInstalled.With("folder", p)
	}
	return m, nil
}

// Write puts the manifest into the plugin's folder.
func (m Manifest) Write(folder string) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, manifestFile), data, 0o644)
}

// LogPath is the plugin's log. It never holds the token, but PS's errors in it may name objects.
func LogPath(dataFolder string) string { return filepath.Join(dataFolder, logFile) }
