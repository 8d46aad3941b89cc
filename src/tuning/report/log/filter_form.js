"use strict";

// The fields that choose statements. They start from `options`, and report each change.
function filterForm(options, onChange) {
  const TYPING_PAUSE_MS = 150;
  const UNIT_HINTS = { seconds: "s, ms", bytes: "KB, MB, GB", percent: "%" };
  const field = (label, control) => element("label.field", element("span", label), control);

  function input(key, label, attributes, isValid = () => true) {
    let timer;
    const control = element("input", {
      name: key,
      value: options[key],
      type: "search",
      ...attributes,
    });
    const check = () => (control.ariaInvalid = control.value !== "" && !isValid(control.value));
    control.addEventListener("input", () => {
      check();
      clearTimeout(timer);
      timer = setTimeout(
        () => control.isConnected && onChange({ [key]: control.value }),
        TYPING_PAUSE_MS,
      );
    });
    check();
    return field(label, control);
  }

  // A value from the address that is not among the choices is shown all the same.
  function select(key, label, choices, anything = "Any") {
    const chosen = options[key] ?? "";
    const all = [["", anything], ...choices];
    if (!all.some(([value]) => String(value) === chosen)) all.push([chosen, chosen]);
    const onchange = (event) => onChange({ [key]: event.target.value });
    return field(
      label,
      element(
        "select",
        { name: key, onchange },
        all.map(([value, text]) =>
          element("option", { value, selected: String(value) === chosen }, text),
        ),
      ),
    );
  }

  function valuesOf(read) {
    const values = [...new Set(Log.statements.map(read))].filter(Boolean);
    return values.sort().map((value) => [value, String(value)]);
  }

  const suggestions = (id, values) =>
    element(
      "datalist",
      { id },
      values.map((value) => element("option", { value })),
    );

  function ways() {
    const numbers = new Set(
      Log.objects.flatMap((object) => (object.indexes ?? []).map((index) => index.number)),
    );
    numbers.delete(1);
    return [
      ["direct", "Not through a join index"],
      ["join index", "Through a join index"],
      ["read", "Read"],
      ["scan", "By a scan"],
      ["index", "By any of its indexes"],
      [1, "By its primary index"],
      ...[...numbers]
        .sort((left, right) => left - right)
        .map((number) => [number, `By index # ${number}`]),
      ["write", "Written"],
      ["named", "Only named"],
    ];
  }

  const outcomes = [
    ["findings", "Has findings"],
    [0, "Succeeded"],
    ["failed", "Failed"],
    ...valuesOf((statement) => statement.error_code).map(([code]) => [code, `Error ${code}`]),
  ];
  const usual = element(
    "div.fields",
    input("sql", "SQL text", { placeholder: "from sale%where" }),
    input("plan", "Plan text", { placeholder: "product join", list: "plan-phrases" }),
    input("object", "Object used", { placeholder: "a table or view", list: "object-names" }),
    select("way", "How it is used", ways(), "In any way"),
    select(
      "user",
      "User",
      valuesOf((statement) => statement.user),
    ),
    select("outcome", "Outcome", outcomes),
  );

  const time = { type: "datetime-local", step: 1 };
  const more = [
    element(
      "div.fields",
      input("from", "From", time),
      input("to", "To", time),
      select(
        "type",
        "Statement type",
        valuesOf((statement) => statement.type),
      ),
      input("session", "Session", { inputmode: "numeric" }),
      input("id", "Query", { inputmode: "numeric" }),
      input("band", "Query band text", {}),
      Log.bandNames.map((name) =>
        select(
          `band.${name}`,
          `Band: ${name}`,
          valuesOf((statement) => statement.variables.get(name)),
        ),
      ),
    ),
    element(
      "div.fields.narrow",
      Columns.figures.map(({ key, label, unit }) =>
        input(
          `least.${key}`,
          `${label} ≥`,
          { placeholder: UNIT_HINTS[unit] },
          (text) => !Number.isNaN(Filters.quantity(text, unit)),
        ),
      ),
    ),
  ];
  const isUsed = more.some((group) =>
    [...group.querySelectorAll("[name]")].some(({ name }) => options[name]),
  );

  const pattern = Log.patterns[options.pattern];
  const withoutPattern = Route.address(Route.current().page, { ...options, pattern: null });
  return element(
    "form.card.filters",
    { role: "search", onsubmit: (event) => event.preventDefault() },
    typeof pattern === "string" &&
      element(
        "p.notice",
        "Only queries of the form ",
        element("code", Sql.start(pattern)),
        " ",
        element("a", { href: withoutPattern }, "Show others too"),
      ),
    usual,
    element(
      "details",
      { open: isUsed },
      element("summary", "Time window, session, query band and thresholds"),
      more,
    ),
    suggestions(
      "object-names",
      Log.objects.map((object) => object.name),
    ),
    suggestions("plan-phrases", [
      "product join",
      "sliding-window merge join",
      "redistributed by",
      "duplicated on all AMPs",
      "left outer joined using a merge join",
      "no confidence",
      "all-rows scan",
      "duplicate row check",
    ]),
  );
}
