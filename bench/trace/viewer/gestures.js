// The mouse and fingers on a map view: point or tap to select, drag to pan, and pinch to zoom.

const TAP_SLACK = 6; // pixels that a pointer may slip before it drags

// `on` has select(place), and moved() for when the camera has.
function listenToPointers(mapView, camera, on) {
  const { canvas } = mapView, held = new Map(); // where each pointer is, by its id
  let dragging = false;

  const pixel = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left - canvas.clientLeft, event.clientY - top - canvas.clientTop];
  };
  const select = (event) => {
    const place = camera.placeUnder(pixel(event), mapView.extent);
    if (place) on.select(place);
  };
  const grip = () => {
    const [a, b = a] = held.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };
  const zoomAt = (factor, event) => {
    event.preventDefault();
    camera.zoomBy(factor, mapView.extent, pixel(event));
    on.moved();
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    held.set(event.pointerId, pixel(event));
    dragging = held.size > 1;
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!held.has(event.pointerId)) return select(event);
    const [x, y] = pixel(event), [lastX, lastY] = held.get(event.pointerId), before = grip();
    dragging ||= Math.hypot(x - lastX, y - lastY) > TAP_SLACK;
    if (!dragging) return undefined;
    held.set(event.pointerId, [x, y]);
    const after = grip();
    if (before.spread > 0) camera.zoomBy(after.spread / before.spread, mapView.extent, before.middle);
    camera.panBy(before.middle[0] - after.middle[0], before.middle[1] - after.middle[1], mapView.extent);
    return on.moved();
  };
  canvas.onpointerup = (event) => held.delete(event.pointerId) && !dragging && select(event);
  canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.ondblclick = (event) => zoomAt(2, event);
  // A click leaves the focus where it is, so that the arrow keys still step.
  canvas.onmousedown = (event) => event.preventDefault();
  // Two fingers are ours even where one would scroll the page.
  canvas.addEventListener("touchmove", (event) => held.size > 1 && event.cancelable && event.preventDefault(),
                          { passive: false });
  // A pinch on a touchpad comes as the wheel with Ctrl. The wheel alone still scrolls the page.
  canvas.addEventListener("wheel", (event) => event.ctrlKey && zoomAt(2 ** clamp(-event.deltaY / 100, -1, 1), event),
                          { passive: false });
}
