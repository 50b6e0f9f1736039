import { api, hasCode, refusal } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { named, t } from "../core/i18n.js";
import { button } from "../ui/buttons.js";
import { callout } from "../ui/callout.js";

/** The models that each address offered when it was last tested. @type {Map<string, string[]>} */
const tested = new Map();

/** @param {Api.Model} settings */
export function offeredModels({ provider, providers, base_url: address, model }) {
  const names = tested.get(address) ?? providers.find(({ id }) => id === provider)?.models ?? [];
  return names.includes(model) || !model ? names : [model, ...names];
}

/**
 * Changes some settings. The others are sent too, or they would take the provider's defaults.
 * @param {Api.Model} settings
 * @param {Partial<Omit<Api.Model, "key">> & {key?: string}} changes
 * @returns {Promise<Api.Model>}
 */
export function saveModel({ provider, base_url, model, thinking, context_window }, changes) {
  return api("PUT", "model", { provider, base_url, model, thinking, context_window, ...changes });
}

/**
 * @param {import("../core/i18n.js").TextKey} label
 * @param {...HTMLElement} content
 */
const field = (label, ...content) => h("label", { class: "field" }, h("span", {}, t(label)), content);

/**
 * The provider, its address, the key and the model.
 * @param {Api.Model} settings
 */
export function modelForm(settings) {
  const inputs = {
    provider: h("select", { onchange: useProvider }, settings.providers.map(({ id, name }) => h("option", { value: id }, id === "compatible" ? t("compatible") : name))),
    base_url: h("input", { type: "url", required: true, oninput: describeKey }),
    key: h("input", { type: "password", autocomplete: "off" }),
    model: h("input", { autocomplete: "off", spellcheck: "false" }),
    context_window: h("input", { type: "number", min: 1024, placeholder: t("providerDefault") }),
    thinking: h("input", { type: "checkbox" }),
  };
  for (const [name, input] of Object.entries(inputs)) Object.assign(input, { name, disabled: settings.overridden.includes(name) });
  // Not a datalist, which offers only the names that match what the field holds.
  /** @type {HTMLSelectElement} */
  const suggestions = h("select", { name: "offered", "aria-label": t("offeredModels"), title: t("offeredModels"), disabled: inputs.model.disabled, onchange: useOffered });
  const keyNote = h("small", { class: "key-note" });
  const forget = button(t("forgetKey"), async () => show(await saveModel(settings, { key: "" })), { class: "button quiet" });
  const verdict = h("div", { class: "verdict", role: "status" });
  const submit = h("button", { class: "button primary" }, t("saveAndTest"));

  /** @param {Api.Model} shown */
  function showFields(shown) {
    inputs.provider.value = shown.provider;
    inputs.base_url.value = shown.base_url;
    inputs.base_url.placeholder = shown.provider === "azure" ? "https://….openai.azure.com" : "https://…/v1";
    inputs.model.placeholder = shown.provider === "azure" ? t("deploymentName") : "";
    inputs.key.value = "";
    if (!inputs.model.disabled || shown === settings) inputs.model.value = shown.model;
    inputs.context_window.value = String(shown.context_window || "");
    inputs.thinking.checked = shown.thinking;
    fill(suggestions, offeredModels(shown).map((value) => h("option", { value }, value)));
    suggestions.hidden = !suggestions.length;
    suggestions.selectedIndex = -1;
    describeKey();
  }

  /** @param {Api.Model} saved */
  function show(saved) {
    showFields((settings = saved));
  }

  function useProvider() {
    const { id, base_url, models } = settings.providers[inputs.provider.selectedIndex];
    showFields(id === settings.provider ? settings : { ...settings, provider: id, base_url, model: models[0] ?? "", context_window: 0 });
    fill(verdict);
  }

  function useOffered() {
    inputs.model.value = suggestions.value;
    fill(verdict, inputs.model.value !== settings.model && h("small", {}, t("notSavedYet")));
  }

  // A key belongs to the address that it was entered for.
  function describeKey() {
    const kept = inputs.base_url.value === settings.base_url ? settings.key : "none";
    inputs.key.placeholder = kept !== "none" ? "••••••••" : settings.providers[inputs.provider.selectedIndex].needs_key ? "" : t("keyOptional");
    keyNote.textContent = named("key", kept === "none" && !settings.keyring ? "no_keyring" : kept);
    forget.hidden = kept !== "saved" && kept !== "run";
  }

  async function saveAndTest() {
    show(await saveModel(settings, {
      provider: inputs.provider.value, base_url: inputs.base_url.value, model: inputs.model.value, key: inputs.key.value || undefined,
      context_window: Number(inputs.context_window.value), thinking: inputs.thinking.checked,
    }));
    // The list only offers names: it may be public, or missing.
    /** @type {{models: string[]}} */
    const { models } = await api("GET", "model/available").catch((error) => (settings.model || hasCode(error, "model_address") ? { models: [] } : Promise.reject(error)));
    if (models.length) tested.set(settings.base_url, models);
    show(settings.model || !models.length ? settings : await saveModel(settings, { model: models[0] }));
    const values = { count: models.length, model: settings.model };
    try {
      await api("POST", "model/test");
    } catch (error) {
      if (hasCode(error, "unknown_model") && models.length) return callout("warning", t("modelUnlisted", values));
      throw error;
    }
    return callout("success", t(models.length ? "testPassed" : "testPassedUnlisted", values));
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    fill(verdict, h("span", { class: "spinner" }));
    fill(verdict, await saveAndTest().catch((error) => callout("danger", refusal(error))));
    submit.disabled = false;
  }

  inputs.model.addEventListener("input", () => (suggestions.value = inputs.model.value));
  show(settings);
  return h("form", { class: "form model-form", onsubmit },
    settings.overridden.length > 0 && h("small", {}, t("overridden")),
    field("provider", inputs.provider),
    field("address", inputs.base_url),
    field("apiKey", inputs.key, keyNote),
    h("div", { class: "model-choice" }, field("model", inputs.model), suggestions),
    h("details", {}, h("summary", {}, t("advanced")), h("div", { class: "form folded" },
      field("contextWindow", inputs.context_window),
      h("label", { class: "check" }, inputs.thinking, t("thinking")))),
    verdict,
    h("div", { class: "actions" }, forget, submit));
}
