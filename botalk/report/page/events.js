// A list of events around the chosen turn, oldest first, with buttons that go to the previous and the next.

const EVENTS_AROUND = 60;

class EventList {
  // `box` has a `.bar` and `.rows`. Only with `ahead` does it list later events, dimmed.
  constructor(box, { noun, rowOf, ahead = false, goTo = ({ turn }) => show({ turn }) }) {
    Object.assign(this, { noun, rowOf, ahead, events: [], list: new List(box.querySelector(".rows")) });
    this.steps = [["‹ Previous", `Previous ${noun}`], [`Next ${noun} ›`, `Next ${noun}`]].map(([text, ariaLabel], index) =>
      Object.assign(button("button", text, () => this.targets[index] && goTo(this.targets[index])), { ariaLabel }));
    this.toolbar = Object.assign(make("div", this.steps), { role: "toolbar" });
    box.querySelector(".bar").append(this.toolbar);
    new List(this.toolbar, { item: "button", across: true });
    // A list that was hidden could not be scrolled.
    new ResizeObserver(() => this.scrollToNow()).observe(this.list.element);
  }

  // `changes` is whatever else makes the rows differ.
  show(events, changes = "") {
    const next = lastUpTo(events, view.turn) + 1, isFresh = events[next - 1]?.turn === view.turn;
    this.targets = [events[lastUpTo(events, view.turn - 1)], events[next]];
    this.steps.forEach((each, index) => { each.ariaDisabled = !this.targets[index]; });
    this.toolbar.hidden = !events.length;
    const key = `${next} ${isFresh} ${changes}`;
    if (events === this.events && key === this.key) return;
    Object.assign(this, { events, key });
    const first = Math.max(0, next - EVENTS_AROUND), end = this.ahead ? next + EVENTS_AROUND : next;
    const rows = events.slice(first, end).map((event) => listRow({
      lead: momentLink(event.turn),
      style: event.turn > view.turn ? "later" : event.turn === view.turn && "fresh",
      ...this.rowOf(event),
    }));
    this.latest = rows[next - first - 1];
    this.list.fill([
      ...leftOut(first, "before these: move the slider, or use the filter"),
      ...(rows.length ? rows : [remark(events.length ? "None yet." : "None.")]),
      ...leftOut(this.ahead ? events.length - end : 0, "after these"),
    ], Math.max(0, next - first - 1));
    this.scrollToNow();
  }

  scrollToNow() {
    const box = this.list.element, bottom = this.latest ? this.latest.offsetTop + this.latest.offsetHeight : 0;
    box.scrollTop = bottom - box.clientHeight * (this.ahead ? 0.6 : 1);
  }
}
