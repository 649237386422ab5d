// A list is one stop of the Tab key. Arrow keys move through its items, and through the links in one.

class List {
  // `item` is a selector. A list that runs `across` has no links in its items. `onArrive` hears of each move.
  constructor(element, { item = ".row", across = false, onArrive = () => {} } = {}) {
    Object.assign(this, { element, item, across, onArrive });
    element.tabIndex = -1;
    element.addEventListener("focusin", ({ target }) => target !== element && this.setStop(target));
    element.addEventListener("keydown", (event) => this.onKey(event));
    this.setStop(this.items()[0]);
  }

  items() {
    return [...this.element.querySelectorAll(this.item)];
  }

  setStop(stop) {
    for (const each of this.element.querySelectorAll(`${this.item}, button`)) each.tabIndex = each === stop ? 0 : -1;
  }

  // The reader keeps the focus, at the same position unless an item is selected. `entry` is where Tab leads.
  fill(children, entry = 0) {
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const before = focused && focused.closest(this.item), position = this.items().indexOf(before);
    const link = before ? this.stopsOf(before).indexOf(focused) : 0;
    this.element.replaceChildren(...children);
    const items = this.items(), selected = items.find((each) => each.ariaSelected === "true");
    const item = selected ?? items[Math.min(before ? position : entry, items.length - 1)];
    const stop = item && (this.stopsOf(item)[link] ?? item);
    this.setStop(stop);
    if (focused) (stop ?? this.element).focus({ preventScroll: true });
  }

  select(item) {
    for (const each of this.items()) each.ariaSelected = each === item;
    this.setStop(item ?? this.items()[0]);
  }

  stopsOf(item) {
    return [item, ...item.querySelectorAll("button")];
  }

  onKey(event) {
    const item = event.target.closest(this.item);
    if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
    const items = this.items(), index = items.indexOf(item), stops = this.stopsOf(item);
    const [back, forward] = this.across ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const step = { [back]: -1, [forward]: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[event.key];
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      const next = items[Math.max(0, Math.min(items.length - 1, index + step))];
      next.focus();
      this.onArrive(next);
    } else if (sideways) {
      stops[stops.indexOf(event.target) + sideways]?.focus();
    } else if (event.key === "Enter" && event.target === item && stops[1]) {
      stops[1].click();
    } else {
      return;
    }
    event.preventDefault();
  }
}

// If an element is out of view, it scrolls its box, and nothing around that, to have it in the middle.
function reveal(box, element) {
  if (!element) return;
  const top = element.offsetTop - box.scrollTop;
  if (top < 0 || top > box.clientHeight - element.offsetHeight) box.scrollTop += top - box.clientHeight / 2;
}
