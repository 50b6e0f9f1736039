package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestPageSetsUpAzureAndUnticksARejectedKey(t *testing.T) {
	azure := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("api-key") != "right":
			http.Error(w, `{"error":{"code":"401","message":"Access denied"}}`, http.StatusUnauthorized)
		case r.URL.RequestURI() != "/openai/deployments/plant/chat/completions?api-version=2024-10-21":
			http.NotFound(w, r)
		default:
			_, _ = io.WriteString(w, `data: {"choices":[{"delta":{"content":"OK"},"finish_reason":"stop"}]}`+"\n\ndata: [DONE]\n\n")
		}
	}))
	defer azure.Close()
	p := openPage(t, startDaemon(t, nil, "--demo"), "en")
	p.tolerate("status of 422")
	p.click("#open-settings", "")
	p.choose("[name=provider]", "azure")
	p.write("[name=base_url]", azure.URL+"/openai/deployments/plant/chat/completions?api-version=2024-10-21")
	p.write("[name=key]", "wrong")
	p.click(".model-form .primary", "")
	p.see(".verdict .danger", "rejected the API key")
	p.see(".steps > :first-child:not(.done)", "")
	p.write("[name=key]", "right")
	p.click(".model-form .primary", "")
	p.see(".verdict .success", "plant is ready")
	p.see(".steps > .done:first-child", "plant")
	p.look("azure")
}
