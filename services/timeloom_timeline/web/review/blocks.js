// A long list in blocks, of which only those near the screen hold their rows. The rest keep their height.

import { h } from "../common/dom.js";

const SIZE = 30;
const GUESSED_HEIGHT = 64;

export class Blocks {
  #blocks = [];
  #count = 0;
  #watcher = new IntersectionObserver((changes) => this.#follow(changes), { rootMargin: "1200px 0px" });

  /** `render(index)` gives a row's elements. The row at `pinned()` stays, since the keyboard is on it. */
  constructor(container, render, pinned) {
    Object.assign(this, { container, render, pinned });
  }

  reset(count) {
    this.#watcher.disconnect();
    const heights = this.#blocks.map((block) => block.offsetHeight);
    this.#blocks = Array.from({ length: Math.ceil(count / SIZE) }, (_, number) => {
      const block = h("div.block", { role: "presentation", "data-number": number });
      block.style.height = `${heights[number] || GUESSED_HEIGHT * Math.min(SIZE, count - number * SIZE)}px`;
      this.#watcher.observe(block);
      return block;
    });
    this.#count = count;
    this.container.replaceChildren(...this.#blocks);
  }

  /** Makes sure that a row is there, and with `around`, that nothing near it has still to grow. */
  ensure(index, { around = false } = {}) {
    const number = Math.floor(index / SIZE);
    for (const near of around ? [number - 1, number, number + 1] : [number]) this.#fill(near);
  }

  #fill(number) {
    const block = this.#blocks[number];
    if (!block || block.firstChild) return;
    const end = Math.min(this.#count, (number + 1) * SIZE);
    for (let index = number * SIZE; index < end; index++) block.append(...this.render(index));
    block.style.height = "";
  }

  #follow(changes) {
    for (const { target: block, isIntersecting, boundingClientRect } of changes) {
      const number = Number(block.dataset.number);
      if (block !== this.#blocks[number]) continue;
      if (isIntersecting) this.#fill(number);
      else if (block.firstChild && number !== Math.floor(this.pinned() / SIZE)) {
        block.style.height = `${boundingClientRect.height}px`;
        block.replaceChildren();
      }
    }
  }
}
