// Elements are built from text and never from markup, so a key cannot become part of the page.

const SVG_TAGS = ['svg', 'path', 'rect', 'title'];
const HANDLERS = ['onclick', 'oninput', 'onsubmit'];

/** h('a.big', {href}, 'text'). The attributes are optional; null and false leave out an attribute or a child. */
function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  const isPresent = (value) => value != null && value !== false;
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (isPresent(value)) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...rest.flat(Infinity).filter(isPresent));
  return element;
}

/**
 * Makes a node like a fresh one by changing only what differs, so that focus, selected text and half-typed input
 * outlast an update. One with another data-id is another thing, and is replaced.
 */
function morph(node, fresh) {
  if (node.nodeName !== fresh.nodeName || node.dataset?.id !== fresh.dataset?.id) {
    node.replaceWith(fresh);
  } else if (node instanceof Text) {
    if (node.data !== fresh.data) node.data = fresh.data;
  } else {
    node.getAttributeNames().filter((name) => !fresh.hasAttribute(name)).forEach((name) => node.removeAttribute(name));
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    HANDLERS.forEach((handler) => (node[handler] = fresh[handler]));
    const children = [...fresh.childNodes];
    [...node.childNodes].slice(children.length).forEach((extra) => extra.remove());
    children.forEach((child, i) => (node.childNodes[i] ? morph(node.childNodes[i], child) : node.append(child)));
  }
}

/** A submit handler that takes the fields that were filled in. */
const submitted = (action) => (event) => {
  event.preventDefault();
  const fields = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
  action(Object.fromEntries(fields.filter(([, value]) => value)));
};
