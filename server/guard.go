package server

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard stands before every route: Host, then Origin, then the token.
func (d *Daemon) guard(next http.Handler) http.Handler {
	return handler(func(x *exchange) error {
		header := x.writer.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		switch origin := x.Header.Get("Origin"); {
		case !d.direct(x.Request):
			return textForeignHost.With("url", d.Link.URL)
		case origin != "" && origin != "http://"+x.Host:
			return textForeignOrigin.With("url", d.Link.URL)
		case !d.hasToken(x.Request) && !public(x.Request):
			header.Set("WWW-Authenticate", "Bearer")
			return textUnauthorized.With()
		}
		next.ServeHTTP(x.writer, x.Request)
		return nil
	})
}

// direct reports whether the request was addressed to this machine and port, and not relayed.
func (d *Daemon) direct(r *http.Request) bool {
	host := url.URL{Host: r.Host}
	port := host.Port()
	if port == "" {
		port = "80"
	}
	relayed := r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("X-Forwarded-Host") != ""
	return loopback(host.Hostname()) && strings.HasSuffix(d.Link.URL, ":"+port) && !relayed
}

func loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

func (d *Daemon) hasToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare([]byte(token), []byte(d.Link.Token)) == 1
}

func public(r *http.Request) bool {
	_, isPageFile := pageFileName(r)
	return isPageFile || r.URL.Path == "/healthz"
}
