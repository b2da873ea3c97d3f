// Finding and making elements. Text only ever becomes a text node, never markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_kind] The element's class, for the type checker.
 * @returns {T}
 */
export function byId(id, _kind) {
  const element = document.querySelector(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [kind]
 */
export function button(label, onclick, kind = "") {
  return make("button", { type: "button", className: `button ${kind}`, onclick }, label);
}

/**
 * Replaces what an element holds. If the focus was in there, it goes to the element and not to the top of the page.
 * @param {HTMLElement} element
 * @param {(Node | string)[]} children
 */
export function refill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...children);
  if (hadFocus) element.focus({ preventScroll: true });
}

/**
 * Sets a text if it differs, since a screen reader reads a live region out at each change.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Sets the custom properties that the style sheets read.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, string | number>} variables
 * @returns {T}
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, `${value}`);
  return element;
}
