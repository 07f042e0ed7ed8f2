// Making elements. Strings always become text, never markup.

export const $ = (id) => document.getElementById(id);

/** `h("a.link", {href, onclick}, "text")`. Attributes and children that are false or null are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Like `fill`, but a control that had the focus hands it to its successor. */
export function refill(element, ...children) {
  const name = (control) => control.ariaLabel ?? control.textContent;
  const focused = element.contains(document.activeElement) ? name(document.activeElement) : null;
  fill(element, children);
  if (focused === null || element.contains(document.activeElement)) return;
  const heir = [...element.querySelectorAll("button, input, select")].find((control) => name(control) === focused);
  (heir ?? element).focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control, hint) =>
  h("label.field", {}, h("span", {}, label), control, hint && h("small", {}, hint));

/** `options` are pairs of a value and its name. */
export function choice(options, chosen, attributes = {}) {
  const select = h("select", attributes, options.map(([value, name]) => new Option(name, value)));
  select.value = chosen ?? "";
  return select;
}

export function saveAs(blob, name) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const isTyping = (event) => Boolean(event.target.closest?.("input:not([type=checkbox]), textarea, select, dialog"));
