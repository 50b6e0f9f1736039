package llm

import (
	"net/http"
	"net/url"
)

// SystemProxy finds the proxy for a request: the environment's, or else that of Windows' settings.
func SystemProxy(r *http.Request) (*url.URL, error) { return systemProxy(r) }
