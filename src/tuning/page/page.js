"use strict";

// The frame of a page: its data, its title and what it shows.
const Page = (() => {
  const content = document.getElementById("content");
  const loaded = new Map();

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

  // Replaces the content with the elements that `build` gives, or promises.
  async function show(build) {
    content.setAttribute("aria-busy", "true");
    try {
      document.title = document.getElementById("title").textContent = await data("title");
      Dom.fill(content, await build());
      Charts.releaseRemoved();
    } catch (error) {
      Dom.fill(content, element("p.notice.bad", `This page cannot be shown: ${error.message}`));
      throw error;
    } finally {
      content.setAttribute("aria-busy", "false");
    }
  }

  return { data, show };
})();
