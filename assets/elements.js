// Building a page's elements. Strings stay text, whatever they hold.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick: action });
}

const isolated = text => element("bdi", "", text);
