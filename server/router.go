package server

import (
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"txagent/server/openapi"
	"txagent/store/msg"
)

// route is a request that the daemon answers, with its description. The router and
// /openapi.json are both made from the list in routes.go.
type route struct {
	method, path string
	handle       handler
	id, summary  string
	traits       []openapi.Trait
}

// on declares a route. Its pattern is "METHOD /path", and id names it in generated clients.
func on(pattern string, handle handler, id, summary string, answer openapi.Trait, more ...openapi.Trait) route {
	method, path, _ := strings.Cut(pattern, " ")
	return route{method, path, handle, id, summary, append(more, answer)}
}

// section puts routes under one tag.
func section(tag string, routes ...route) []route {
	for i := range routes {
		routes[i].traits = append(routes[i].traits, openapi.Tag(tag))
	}
	return routes
}

func (d *Daemon) router() *chi.Mux {
	router := chi.NewRouter()
	router.Use(d.guard)
	for _, r := range d.routes() {
		router.Method(r.method, r.path, r.handle)
	}
	router.NotFound(handler(pageFile).ServeHTTP)
	router.MethodNotAllowed(handler(func(x *exchange) error {
		x.writer.Header().Set("Allow", allowed(router, x.URL.Path))
		return textBadMethod.With("path", msg.Clip(x.URL.Path, 200), "method", msg.Clip(x.Method, 20))
	}).ServeHTTP)
	return router
}

func allowed(router *chi.Mux, path string) string {
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if router.Match(chi.NewRouteContext(), method, path) {
			methods = append(methods, method)
		}
	}
	return strings.Join(methods, ", ")
}
