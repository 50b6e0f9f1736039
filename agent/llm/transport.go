package llm

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"txagent/store/wake"
)

const maxErrorBody = 64 << 10

type proxyFinder = func(*http.Request) (*url.URL, error)

// transport is the HTTP client that all models share, and with it their connections.
type transport struct{ client *http.Client }

func newTransport(proxy proxyFinder) transport {
	return transport{&http.Client{
		// A redirect would take the key and the study to an address that nobody chose.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: func(r *http.Request) (*url.URL, error) {
				if (address{r.URL}).loopback() {
					return nil, nil
				}
				return proxy(r)
			},
			DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
			TLSHandshakeTimeout: 15 * time.Second,
			ForceAttemptHTTP2:   true,
			HTTP2:               &http.HTTP2Config{SendPingTimeout: time.Minute},
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     90 * time.Second,
		},
	}}
}

// Do bounds the body of an error, which the SDK reads whole.
func (t transport) Do(r *http.Request) (*http.Response, error) {
	// llama.cpp closes kept connections unannounced. This header, which is not sent, lets Go
	// take a new one at once, where the user would otherwise be told of a failure and wait.
	r.Header["Idempotency-Key"] = nil
	response, err := t.client.Do(r)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		response.Body = struct {
			io.Reader
			io.Closer
		}{io.LimitReader(response.Body, maxErrorBody), response.Body}
	}
	return response, err
}

// model avoids openai.NewClient, which would send OPENAI_API_KEY and its kin to any host.
func (t transport) model(c choice, key string) *Model {
	client := openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(c.base.origin() + c.base.EscapedPath() + "/"), option.WithHTTPClient(t), option.WithMaxRetries(0),
	}}
	switch {
	case key == "":
	case c.profile == azure:
		client.Options = append(client.Options, option.WithHeader("api-key", key))
	default:
		client.Options = append(client.Options, option.WithAPIKey(key))
	}
	return &Model{
		choice: c, key: key, patience: usualPatience, execute: client.Execute,
		experience: new(experience), standing: &standing{changed: new(wake.Signal)},
	}
}

// executor is all that is kept of the SDK's client. With the client itself in a field, the
// linker would keep every service of the SDK, which is half the size of the program.
type executor func(ctx context.Context, method, path string, body, response any, options ...option.RequestOption) error

// send returns the body of a successful answer. The SDK only carries the bytes: its own
// stream reader takes many failures for success, and its errors lose the provider's words.
func (m *Model) send(ctx context.Context, method, path string, body any) (io.ReadCloser, *fault) {
	if m.profile == azure {
		path = m.base.azureEndpoint(m.name, path)
	}
	var response *http.Response
	err := m.execute(ctx, method, path, body, &response)
	if response == nil {
		return nil, m.unreachable(err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body) // the status tells enough without it
	failed := m.refusal(response.StatusCode, text)
	if failed.badKey {
		m.standing.set(&m.standing.keyRejected, true)
	}
	failed.honour(response.Header.Get("Retry-After"))
	return nil, failed
}

func (m *Model) timedOut() *fault {
	failed := passing(textModelTimedOut.With("host", m.Host()))
	failed.advice = textModelUnreachable
	return failed
}

func (m *Model) unreachable(err error) *fault {
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() {
		return m.timedOut()
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	failed := passing(textModelNoConnection.With("host", m.Host(), "cause", m.quote(err.Error())))
	failed.advice = textModelUnreachable
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, http.ErrSchemeMismatch) {
		failed.retries = 0
	}
	return failed
}
