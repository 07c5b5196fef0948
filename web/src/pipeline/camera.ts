import { NODE_HEIGHT, NODE_WIDTH, type Layout, type Point } from "./layout";

const MARGIN = 32;
const MIN_ZOOM = 0.05;
const MAX_ZOOM = 2;
/** Below this, labels are too small to read. */
const READABLE_ZOOM = 0.65;

/** Pans and zooms a layer within a frame. It writes the transform itself, so nothing renders. */
export class Camera {
  private x = 0;
  private y = 0;
  private zoom = 1;

  constructor(
    private readonly frame: HTMLElement,
    private readonly layer: HTMLElement,
  ) {}

  pan(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.layer.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.zoom})`;
    this.layer.classList.toggle("far", this.zoom < 0.5);
  }

  /** `fixed` is the point of the frame that stays where it is. */
  zoomBy(factor: number, fixed: Point = this.middle()): void {
    const zoom = Math.min(Math.max(this.zoom * factor, MIN_ZOOM), MAX_ZOOM);
    const shift = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan((fixed.x - this.x) * shift, (fixed.y - this.y) * shift);
  }

  fit({ width, height }: Layout): void {
    const across = (this.frame.clientWidth - 2 * MARGIN) / width;
    const down = (this.frame.clientHeight - 2 * MARGIN) / height;
    this.zoom = Math.max(Math.min(across, down, 1.1), MIN_ZOOM);
    this.centre({ x: width / 2, y: height / 2 });
  }

  /** Shows everything if that is readable, and otherwise the part around one node. */
  open(layout: Layout, place: Point): void {
    this.fit(layout);
    if (this.zoom >= READABLE_ZOOM) return;
    this.zoom = READABLE_ZOOM;
    const within = (wanted: number, size: number, view: number): number => {
      const half = (view / 2 - MARGIN) / this.zoom;
      return size < 2 * half ? size / 2 : Math.min(Math.max(wanted, half), size - half);
    };
    this.centre({
      x: within(place.x + NODE_WIDTH / 2, layout.width, this.frame.clientWidth),
      y: within(place.y + NODE_HEIGHT / 2, layout.height, this.frame.clientHeight),
    });
  }

  /** Moves only if the node is not wholly in sight. */
  reveal({ x, y }: Point): void {
    const left = this.x + x * this.zoom;
    const top = this.y + y * this.zoom;
    const right = left + NODE_WIDTH * this.zoom;
    const bottom = top + NODE_HEIGHT * this.zoom;
    if (left < 0 || top < 0 || right > this.frame.clientWidth || bottom > this.frame.clientHeight)
      this.centre({ x: x + NODE_WIDTH / 2, y: y + NODE_HEIGHT / 2 });
  }

  private middle(): Point {
    return { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 };
  }

  private centre({ x, y }: Point): void {
    const middle = this.middle();
    this.pan(middle.x - x * this.zoom - this.x, middle.y - y * this.zoom - this.y);
  }
}
