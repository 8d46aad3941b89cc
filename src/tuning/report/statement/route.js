"use strict";

// What a page shows is all in its address, as "#page/argument?options". So a link can be mailed
// with the file, and survives a reload.
const Route = (() => {
  function current() {
    const [, page, argument, options] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s);
    return { page, argument, options: Object.fromEntries(new URLSearchParams(options)) };
  }

  function address(path, options = {}) {
    const given = Object.entries(options).filter(([, value]) => (value ?? "") !== "");
    return given.length === 0 ? `#${path}` : `#${path}?${new URLSearchParams(given)}`;
  }

  // Changes options without showing the page anew, and without a stop for the Back button.
  function update(changes) {
    const { page, argument, options } = current();
    const path = argument ? `${page}/${argument}` : page;
    history.replaceState(null, "", address(path, { ...options, ...changes }));
  }

  // Shows `view(route)` now and whenever the address changes.
  function start(view) {
    const show = () => Page.show(() => view(current()));
    addEventListener("hashchange", async () => {
      await show();
      scrollTo(0, 0);
      document.getElementById("content").focus({ preventScroll: true });
    });
    show();
  }

  return { current, address, update, start };
})();

// A labelled list of [value, text] choices.
function choice(label, choices, chosen, onChange) {
  const onchange = (event) => onChange(event.target.value);
  const options = choices.map(([value, text]) =>
    element("option", { value, selected: String(value) === String(chosen) }, text),
  );
  return element("label.choice", element("span", label), element("select", { onchange }, options));
}
