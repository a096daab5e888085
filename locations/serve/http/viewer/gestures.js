// Turns the mouse, fingers and keys on an element into pans, zooms, taps and hovers.

const TAP_SLACK = 5;
const KEY_STEP = 80;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function watchGestures(element, { pan, zoom, fit, tap, hover }) {
  const held = new Map();
  let first = null;

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    held.set(event.pointerId, event);
    first = held.size === 1 ? event : null;
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    const before = held.get(event.pointerId);
    if (!before) return hover(event);
    if (first && distance(first, event) < TAP_SLACK) return;
    first = null;
    hover(null);
    element.classList.add("dragged");
    held.set(event.pointerId, event);
    pan((event.clientX - before.clientX) / held.size, (event.clientY - before.clientY) / held.size);
    const other = [...held.values()].find((each) => each !== event);
    if (other && distance(before, other) && distance(event, other)) {
      const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
      zoom(distance(event, other) / distance(before, other), middle);
    }
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    element.addEventListener(ending, (event) => {
      // With the pointer captured, only the event that began a tap knows what lies under it.
      if (held.delete(event.pointerId) && first && ending === "pointerup") tap(first);
      element.classList.remove("dragged");
    });
  }
  element.addEventListener("pointerleave", () => hover(null));

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    zoom(Math.exp(-Math.max(-250, Math.min(250, pixels)) / 500), event);
  };
  element.addEventListener("wheel", onWheel, { passive: false });

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) pan(...ARROWS[event.key].map((step) => step * KEY_STEP));
    else if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
  });
}

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
