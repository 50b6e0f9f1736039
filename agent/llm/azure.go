package llm

import (
	"cmp"
	"net/url"
	"strings"
)

// Azure OpenAI has two forms of address, and its portal shows both:
//
//	https://NAME.openai.azure.com/openai/v1
//	https://NAME.openai.azure.com/openai/deployments/DEPLOYMENT/chat/completions?api-version=2024-10-21
//
// The model is a deployment, which its owner names at will.
var azure = &Provider{
	ID: "azure", Name: "Azure OpenAI", NeedsKey: true,
	hosts: []string{
		".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com", ".api.cognitive.microsoft.com",
		".openai.azure.us", ".openai.azure.cn",
	},
	window: 128_000, larger: generation{"gpt-", 5, 0, 272_000}, capField: maxCompletionTokens,
	dialect: dialect{callReasoning: reasoningContent}, thinking: openAIThinking,
}

const deployments = "/deployments/"

// deployment is the one that a classic address names, if any.
func (a address) deployment() string {
	_, name, _ := strings.Cut(a.Path, deployments)
	return name
}

// azureEndpoint takes the v1 form unless the address has an api-version. The Responses API
// always does, since most dated versions lack it.
func (a address) azureEndpoint(deployment, operation string) string {
	root, _, named := strings.Cut(cmp.Or(a.Path, "/openai"), deployments)
	bare := strings.HasSuffix(root, "/openai")
	endpoint := url.URL{Scheme: a.Scheme, Host: a.Host, Path: root + "/" + operation, RawQuery: a.RawQuery}
	switch {
	case a.RawQuery != "" && operation == chatPath && (named || bare):
		endpoint.Path = root + deployments + deployment + "/" + operation
	case bare:
		endpoint.Path = root + "/v1/" + operation
		endpoint.RawQuery = ""
	case named && operation == chatPath: // a gateway that adds the version itself
		endpoint.Path = a.Path + "/" + operation
	}
	return endpoint.String()
}
