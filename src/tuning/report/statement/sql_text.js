"use strict";

// SQL laid out and coloured for reading. Only the space between its tokens ever changes.
const Sql = (() => {
  const LONGEST_COLOURED = 100000;
  const LONGEST_LIST = 64;
  const words = (text) => new Set(text.split(/\s+/));
  const CLAUSES = words(`SELECT SEL FROM WHERE GROUP HAVING QUALIFY ORDER SAMPLE UNION INTERSECT
    EXCEPT MINUS INSERT UPDATE DELETE MERGE USING VALUES SET WHEN PRIMARY PARTITION JOIN`);
  const JOIN_STARTS = words("INNER LEFT RIGHT FULL CROSS");
  // After these, a clause's word goes on with the same phrase: DELETE FROM, CREATE SET TABLE.
  const PHRASE_STARTS = words(`DELETE DEL CREATE VOLATILE UNIQUE NO DISTINCT THEN OUTER INNER LEFT
    RIGHT FULL CROSS UPDATE`);
  const KEYWORDS = new Set([
    ...CLAUSES,
    ...JOIN_STARTS,
    ...PHRASE_STARTS,
    ...words(`ALL ALTER AND
    ANY AS ASC BETWEEN BY CASE CAST COLLECT COLUMN DATA DATE DEFAULT DESC DROP ELSE END EXEC EXISTS
    EXPLAIN IN INDEX INTERVAL INTO IS LIKE MACRO MATCHED MOD MULTISET NOT NULL ON OR OVER RECURSIVE
    REPLACE ROWS STATISTICS TABLE TOP VIEW WITH`),
  ]);
  const TOKEN = new RegExp(
    [
      /(?<space>\s+)/,
      /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))/,
      /(?<string>'[^']*'?)/,
      /(?<number>\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)/,
      /(?<word>[A-Za-z_$#][\w$#]*)/,
      /(?<other>"[^"]*"?|[^])/,
    ]
      .map((part) => part.source)
      .join("|"),
    "gu",
  );

  // Each has the `space` before it. `word` is in capitals, and not set for a column such as t.end.
  function tokenize(sql) {
    const tokens = [];
    let space = "";
    for (const { 0: text, groups } of sql.matchAll(TOKEN)) {
      const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
      if (kind !== "space") {
        const isWord = kind === "word" && tokens.at(-1)?.text !== ".";
        tokens.push({ text, kind, space, word: isWord ? text.toUpperCase() : null });
      }
      space = kind === "space" ? text : "";
    }
    return tokens;
  }

  function startsClause(tokens, index) {
    const { word } = tokens[index];
    if (JOIN_STARTS.has(word)) return ["JOIN", "OUTER"].includes(tokens[index + 1]?.word);
    return CLAUSES.has(word) && !PHRASE_STARTS.has(tokens[index - 1]?.word);
  }

  function isLongClause(tokens, start) {
    let [length, depth] = [0, 0];
    for (let index = start + 1; index < tokens.length && length <= LONGEST_LIST; index++) {
      const { text, word } = tokens[index];
      depth += (text === "(" || word === "CASE") - (text === ")" || word === "END");
      if (depth < 0 || (depth === 0 && startsClause(tokens, index))) break;
      length += text.length + 1;
    }
    return length > LONGEST_LIST;
  }

  // A query, in parentheses or not, is a block. Lines break only directly within one.
  function layOut(tokens) {
    const nesting = [{ isBlock: true, indent: 0 }];
    let lineIndent = 0;
    tokens.forEach((token, index) => {
      const previous = tokens[index - 1];
      const level = nesting.at(-1);
      const breakAt = (indent) => {
        lineIndent = indent;
        token.space = index === 0 ? "" : `\n${"  ".repeat(indent)}`;
      };
      token.space &&= index === 0 ? "" : " ";
      if (previous?.text.startsWith("--")) breakAt(lineIndent);
      if (previous?.text === ";") breakAt(0);

      if (token.text === "(" || token.word === "CASE") {
        const isBlock = ["SELECT", "SEL", "WITH"].includes(tokens[index + 1]?.word);
        nesting.push({ isBlock, indent: lineIndent + 1, start: index });
      } else if ((token.text === ")" || token.word === "END") && nesting.length > 1) {
        if (nesting.pop().isBlock) breakAt(level.indent - 1);
      }
      if (!level.isBlock) return;
      if (startsClause(tokens, index) || level.start === index - 1) {
        breakAt(level.indent);
        level.isLong = isLongClause(tokens, index);
      } else if (token.word === "BETWEEN" || (level.isInBetween && token.word === "AND")) {
        level.isInBetween = token.word === "BETWEEN";
      } else if (level.isLong && (previous?.text === "," || ["AND", "OR"].includes(token.word))) {
        breakAt(level.indent + 1);
      }
    });
    return tokens;
  }

  function paint({ text, kind, word, space }) {
    const style = KEYWORDS.has(word) ? "keyword" : kind;
    return ["word", "other"].includes(style)
      ? space + text
      : [space, element(`span.sql-${style}`, text)];
  }

  // As nodes. `arrange` may change the tokens' spaces.
  function coloured(sql, arrange = (tokens) => tokens) {
    return sql.length > LONGEST_COLOURED ? sql : arrange(tokenize(sql)).map(paint);
  }

  const asWritten = (sql) => element("pre.sql", { tabindex: 0 }, coloured(sql));

  // With a switch back to the way in which it was written.
  function formatted(sql) {
    const text = element("pre.sql", { tabindex: 0 }, coloured(sql, layOut));
    const onchange = ({ target }) =>
      Dom.fill(text, coloured(sql, target.checked ? undefined : layOut));
    const toggle = element("input", { type: "checkbox", onchange });
    return [text, element("label.note", toggle, " As written")];
  }

  // On one line, and from where the comments at its head end.
  const start = (sql) =>
    sql
      .slice(0, 5000)
      .replace(/^(\s|--.*|\/\*[^]*?\*\/)+/, "")
      .slice(0, 300)
      .replace(/\s+/g, " ") || sql.slice(0, 300);

  return { start, coloured, asWritten, formatted };
})();
