// Making elements. Text only ever goes in as text nodes, so nothing that a member wrote is read as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function swatch(colour) {
  const made = element("span", "swatch");
  made.style.background = colour;
  return made;
}

// Steps of the golden angle keep the hues of any number of members apart.
export const teamColour = (id) => `hsl(${(80 + id * 137.5) % 360} 70% ${id % 2 ? 50 : 42}%)`;

export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

const shown = new WeakMap();

// Rebuilds an element only when its data has changed, so that a selection in it lasts.
export function fill(parent, data, children) {
  const key = JSON.stringify(data);
  if (shown.get(parent) === key) return;
  shown.set(parent, key);
  parent.replaceChildren(...children(data));
}
