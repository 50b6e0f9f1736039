package cli

import (
	"strings"
	"testing"

	"txagent/ps/plugin"
)

func TestWebView2IsDownloadedOnlyAfterAYes(t *testing.T) {
	for flag, want := range map[string]string{"": "", "no": "", "download": plugin.WebViewURL, "a.nupkg": "a.nupkg"} {
		// Under go test the input is no terminal, so there is nobody to ask.
		if got := (&installCommand{WebView2: flag}).webViewSource(t.Context(), plugin.PS(t.TempDir())); got != want {
			t.Errorf("--webview2 %q gives %q, want %q", flag, got, want)
		}
	}
	for typed, want := range map[string]bool{"y\r\n": true, "Yes": true, "是\n": true, "\n": false, "": false, "no\n": false} {
		if agrees(t.Context(), strings.NewReader(typed), textPluginAskWebView.With("url", "URL")) != want {
			t.Errorf("%q counts as %t", typed, !want)
		}
	}
}
