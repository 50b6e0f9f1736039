package llm

import (
	"errors"
	"net/http"
	"net/url"
	"sync"

	"github.com/danieljoos/wincred"
	"github.com/mattn/go-ieproxy"
	"golang.org/x/net/http/httpproxy"
)

var proxies sync.Map // by origin

// systemProxy follows the environment, or else Windows' proxy settings. It asks once
// for each origin, because finding a set-up script can take seconds.
func systemProxy(r *http.Request) (*url.URL, error) {
	origin := address{r.URL}.origin()
	if known, ok := proxies.Load(origin); ok {
		return known.(*url.URL), nil
	}
	proxy, err := findProxy(r)
	if err == nil {
		proxies.Store(origin, proxy)
	}
	return proxy, err
}

func findProxy(r *http.Request) (*url.URL, error) {
	env := httpproxy.FromEnvironment()
	manual := ieproxy.GetConf().Static
	if env.HTTPProxy == "" && env.HTTPSProxy == "" && manual.Active && exempt(manual.NoProxy, r.URL) {
		return nil, nil
	}
	return ieproxy.GetProxyFunc()(r)
}

type systemKeyring struct{}

func credentialName(origin string) string { return keyringService + ":" + origin }

func (systemKeyring) Get(origin string) (string, error) {
	credential, err := wincred.GetGenericCredential(credentialName(origin))
	if err != nil {
		return "", unlessMissing(err)
	}
	return string(credential.CredentialBlob), nil
}

func (systemKeyring) Set(origin, key string) error {
	credential := wincred.NewGenericCredential(credentialName(origin))
	if key == "" {
		return unlessMissing(credential.Delete())
	}
	credential.CredentialBlob = []byte(key)
	return credential.Write()
}

func unlessMissing(err error) error {
	if errors.Is(err, wincred.ErrElementNotFound) {
		return nil
	}
	return err
}
