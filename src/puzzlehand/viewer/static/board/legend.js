// What the pieces mean, in a game whose pieces do not carry their names.

const LEGEND_SPRITE = 96; // pixels, which CSS shrinks

class LegendPanel {
  #list = element("ul.legend");
  #shown = "";
  node = element("section.panel", { hidden: "" }, element("h3", {}, "Legend"), this.#list);

  show({ legend, chunk: { tiles } }) {
    const meanings = legend.map(([, meaning]) => meaning).join();
    if (meanings === this.#shown) return;
    this.#shown = meanings;
    const item = ([number, meaning]) => {
      const picture = spriteOf(tiles[number], LEGEND_SPRITE).toDataURL();
      return element("li", {}, element("img", { src: picture, alt: "" }), meaning);
    };
    fill(this.#list, legend.map(item));
    this.node.hidden = legend.length === 0;
  }
}
