"use strict";

// What `ampsim advise` found, and the fixes that it proved.
const Findings = (() => {
  const MOST_LINKS = 8;

  function fixView({ fix, before, error_code: code }) {
    return element(
      "div.columns",
      element(
        "div",
        element("h3", "Fix"),
        element("p", fix.description),
        Sql.asWritten(fix.sql.trimEnd()),
        fix.caveats.map((caveat) => element("p.notice.warn", caveat)),
      ),
      element(
        "div",
        element("h3", "Proof"),
        element("p.notice.good", "On a scratch copy, it gave the same result."),
        code !== 0 &&
          element("p.note", `Before, it failed with error ${code}; its figures stop there.`),
        Figures.sideBySide(Log.measures, before, fix.after, code === 0),
      ),
    );
  }

  function heading(finding) {
    const title = finding.kind.replaceAll("-", " ").replace(/^./, (letter) => letter.toUpperCase());
    return element(
      "h2",
      title,
      " ",
      finding.fix ? Dom.badge("fix proved", "good") : Dom.badge("no proved fix", "warn"),
      " ",
      finding.step > 0 && element("span.note", `step ${finding.step}`),
    );
  }

  // Lines that begin with a blank are a table of fixed width.
  function diagnosis(finding) {
    const blocks = finding.diagnosis.match(/(?:^ .*\n?)+|^.+/gm) ?? [];
    return blocks.map((block) => element(block.startsWith(" ") ? "pre.rows" : "p", block));
  }

  // `context` stands between the heading and the diagnosis.
  function card(finding, context, isOpen) {
    const summary =
      finding.fix && element("summary", `The fix, and its proof: ${finding.fix.gain}`);
    return element(
      "section.card.finding",
      heading(finding),
      context,
      diagnosis(finding),
      finding.fix && element("details", { open: isOpen }, summary, fixView(finding)),
    );
  }

  function statementOf({ queries, statement, found_ms: time }) {
    const links = queries
      .slice(-MOST_LINKS)
      .map((id, index) => [index > 0 && ", ", Log.queryLink(id)]);
    const place =
      queries.length === 0
        ? "Not in the query log"
        : queries.length === 1
          ? ["Query ", links]
          : [`${Format.count(queries.length)} runs, the latest `, links];
    return [element("p.note", place, `. Found ${Format.time(time)}.`), Sql.asWritten(statement)];
  }

  function page() {
    if (Log.findings.length === 0) {
      return Dom.card(
        "No findings",
        null,
        element(
          "p",
          "The advisor found nothing in what it looked at. ",
          element("code", "ampsim advise --db DIR"),
          " can take longer over the log or look at a script. The next report shows what it finds.",
        ),
      );
    }
    const saving = ({ before, fix, queries }) =>
      fix
        ? (before.critical_path_s - fix.after.critical_path_s) * Math.max(queries.length, 1)
        : -Infinity;
    const sorted = [...Log.findings].sort((left, right) => saving(right) - saving(left));
    return [
      element("h1", Format.counted(sorted.length, "finding")),
      element(
        "p.note",
        "The fix that saves the most comes first. No fix has been applied to the database.",
      ),
      sorted.map((finding, index) => card(finding, statementOf(finding), index < 3)),
    ];
  }

  // A statement without findings of its own gets those of one that differs only in its literals.
  function of(statement) {
    const source =
      statement.findings.length > 0
        ? statement
        : Log.statements.find(
            (other) => other.pattern === statement.pattern && other.findings.length > 0,
          );
    const context = () =>
      source !== statement &&
      element(
        "p.note",
        "Found in query ",
        Log.queryLink(source.id),
        ", which differs only in its literals.",
      );
    return (source?.findings ?? []).map((finding) => card(finding, context(), false));
  }

  return { page, of };
})();
