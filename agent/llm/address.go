package llm

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"txagent/store/lazy"
)

const (
	maxAddress    = 2000
	chatPath      = "chat/completions"
	responsesPath = "responses"
)

// apiVersion is Azure's, and the only query that an address may have: another could be a key.
var apiVersion = lazy.Regexp(`^api-version=(\d{4}-\d\d-\d\d(-preview)?|preview|v1|latest)$`)

// address is a checked base URL.
type address struct{ *url.URL }

// parseAddress never quotes the text in its error, which may hold a password or a key.
func parseAddress(text string) (address, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || len(text) > maxAddress || u.Scheme != "http" && u.Scheme != "https" ||
		u.Hostname() == "" || u.User != nil || u.RawQuery != "" && !apiVersion().MatchString(u.RawQuery) || u.Fragment != "" {
		return address{}, textModelAddressInvalid.With()
	}
	usualPort := ":443"
	if u.Scheme == "http" {
		usualPort = ":80"
	}
	base := address{&url.URL{
		Scheme:   u.Scheme,
		Host:     strings.TrimSuffix(strings.ToLower(u.Host), usualPort),
		Path:     strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/"+chatPath), "/"+responsesPath),
		RawQuery: u.RawQuery,
	}}
	if base.owner() != nil && u.Scheme == "http" {
		return address{}, textModelAddressPlain.With("host", base.Host)
	}
	return base, nil
}

// origin is what a key is tied to. It has the scheme and the port, since another port
// is another program, and plain HTTP shows the key to the network.
func (a address) origin() string { return a.Scheme + "://" + a.Host }

func (a address) loopback() bool {
	host := a.Hostname()
	ip, _ := netip.ParseAddr(host) // a name is no kind of IP address
	return ip.IsLoopback() || ip.IsUnspecified() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// local judges by the text alone, with no look-up.
func (a address) local() bool {
	host := a.Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return a.loopback() || ip.IsPrivate() || ip.IsLinkLocalUnicast()
	}
	dot := strings.LastIndexByte(host, '.')
	return dot < 0 || slices.Contains([]string{".localhost", ".local", ".lan", ".internal"}, host[dot:])
}
