// The rules in force, with those that the last move made or broke.

class RulePanel {
  #list = element("ul.rules");
  node = element("section.panel.rule-panel", {}, element("h3", {}, "Active rules"), this.#list);

  show({ rules, made = [], broken = [] }) {
    const item = (kind, rule, title) => element(`li.${kind}`, { title, "data-key": rule }, rule);
    update(
      this.#list,
      rules.map((rule) =>
        made.includes(rule) ? item("made", rule, "Made by this move") : item("", rule),
      ),
      broken.map((rule) => item("broken", rule, "Broken by this move")),
    );
    this.node.hidden = rules.length + broken.length === 0;
  }
}
