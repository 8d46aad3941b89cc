"use strict";

// The frame of a page: its data, its title and what it shows.
const Page = (() => {
  const content = document.getElementById("content");
  const loaded = new Map();
  let latestTurn = 0;

  async function read(name) {
    const holder = document.getElementById(`data-${name}`);
    if (holder.type === "application/json") return JSON.parse(holder.textContent);
    const characters = atob(holder.textContent);
    const bytes = new Uint8Array(characters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(json).json();
  }

  // What Page::add_data was given under this name.
  function data(name) {
    if (!loaded.has(name)) loaded.set(name, read(name));
    return loaded.get(name);
  }

  // Replaces the content with the elements that `build` gives, or promises. A later call wins.
  async function show(build) {
    const turn = ++latestTurn;
    content.setAttribute("aria-busy", "true");
    let elements;
    try {
      document.title = document.getElementById("title").textContent = await data("title");
      elements = await build();
    } catch (error) {
      elements = element("p.notice.bad", `This page cannot be shown: ${error.message}`);
      console.error(error);
    }
    if (turn !== latestTurn) return;
    Dom.fill(content, elements);
    Charts.releaseRemoved();
    content.setAttribute("aria-busy", "false");
  }

  return { data, show };
})();
