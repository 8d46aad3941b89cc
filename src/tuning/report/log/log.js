"use strict";

// The logged statements, the objects and the findings, linked to each other.
const Log = {
  async load() {
    Object.assign(Log, await Page.data("log"));
    Log.byId = new Map(Log.statements.map((statement) => [statement.id, statement]));
    Log.objects.forEach((object, number) => Object.assign(object, { number, uses: [] }));
    const bandNames = new Set();
    Log.statements.forEach((statement, position) => {
      Figures.addDerived(statement);
      statement.position = position;
      statement.findings = [];
      statement.variables = Log.bandVariables(statement.band);
      for (const name of statement.variables.keys()) bandNames.add(name);
      statement.uses = statement.uses.map(([number, way, index]) => {
        const use = { statement, object: Log.objects[number], way, index };
        use.object.uses.push(use);
        return use;
      });
    });
    Log.bandNames = [...bandNames];
    for (const finding of Log.findings) {
      for (const id of finding.queries) Log.byId.get(id).findings.push(finding);
    }
  },

  // Of "=T> step=1; =S> job=load;". Names are case-blind, and the transaction's value wins.
  bandVariables(band) {
    const variables = new Map();
    for (const pair of band
      .replace(/=[TS]> /g, "")
      .split(";")
      .reverse()) {
      const [, name, value] = pair.match(/^\s*([^=]+?)\s*=\s*(.*?)\s*$/s) ?? [];
      if (name) variables.set(name.toLowerCase(), value);
    }
    return new Map([...variables].reverse());
  },

  isRead: (use) => ["scan", "index", "join index"].includes(use.way),

  // The text of each statement's steps, by its position.
  plans: () => Page.data("plans"),

  async stepsOf(statement) {
    const [part, plans] = await Promise.all([Page.data(`steps-${statement.part}`), Log.plans()]);
    const texts = plans[statement.position];
    return part[statement.id].map((step, index) => ({ ...step, text: texts[index] }));
  },

  queryLink: (id, text = String(id)) => element("a", { href: Route.address(`query/${id}`) }, text),
  finderLink: (filters, text) => element("a", { href: Route.address("queries", filters) }, text),

  objectLink(object) {
    return element("a", { href: Route.address("table", { name: object.name }) }, object.name);
  },
};

// The items that have each key, in the order in which the keys first come.
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
