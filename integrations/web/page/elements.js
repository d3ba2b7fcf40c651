/** @type {(id: string) => HTMLInputElement} */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Strings among the children stay text.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {string} text
 * @param {boolean} [hasFailed]
 * @returns {void}
 */
export function say(id, text, hasFailed = false) {
  byId(id).textContent = text;
  byId(id).classList.toggle("failed", hasFailed);
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);
