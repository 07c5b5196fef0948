import type { Camera } from "./camera";

const DRAG_THRESHOLD = 4;
const WHEEL_LINE = 16;

/** Dragging and scrolling pan; pinching, or scrolling with Ctrl, zooms. Returns the way to stop. */
export function followGestures(frame: HTMLElement, camera: Camera): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let last: PointerEvent | null = null;
  let dragged = false;

  function press(event: PointerEvent): void {
    last = event.button === 0 ? event : null;
    dragged = false;
  }

  function move(event: PointerEvent): void {
    if (!last || event.buttons === 0 || event.pointerId !== last.pointerId) return;
    const dx = event.clientX - last.clientX;
    const dy = event.clientY - last.clientY;
    if (!dragged && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
    dragged = true;
    frame.setPointerCapture(event.pointerId);
    camera.pan(dx, dy);
    last = event;
  }

  function endOfDrag(event: MouseEvent): void {
    if (!dragged) return;
    dragged = false;
    event.stopPropagation();
    event.preventDefault();
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    if (!event.ctrlKey && !event.metaKey)
      return camera.pan(-event.deltaX * unit, -event.deltaY * unit);
    const { left, top } = frame.getBoundingClientRect();
    const step = Math.max(-30, Math.min(event.deltaY * unit, 30));
    camera.zoomBy(Math.exp(-step / 120), { x: event.clientX - left, y: event.clientY - top });
  }

  frame.addEventListener("pointerdown", press, options);
  frame.addEventListener("pointermove", move, options);
  frame.addEventListener("click", endOfDrag, { ...options, capture: true });
  frame.addEventListener("wheel", wheel, { ...options, passive: false });
  return () => listening.abort();
}
