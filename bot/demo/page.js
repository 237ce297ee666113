// This follows simcord's script and uses its `state` and `dispatch`. The block keeps our names apart.
{
  const app = document.getElementById("preview-app");
  const toolbar = document.getElementById("toolbar");
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  const composer = document.getElementById("channel-composer");
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const write = (node, text) => { if (node.textContent !== text) node.textContent = text; };
  // simcord marks the page as busy when it starts to draw, and again when it has finished.
  const onDraw = (run) => new MutationObserver(run).observe(app, { attributeFilter: ["aria-busy"] });

  // Keep in view the message that was last pressed or last to arrive, until the player scrolls.
  let followed = null;
  let newest = 0n;

  function follow() {
    const last = list.lastElementChild;
    if (!last) return;
    const id = BigInt(last.dataset.messageId);
    if (id > newest) [newest, followed] = [id, last];
    if (followed && !followed.isConnected) followed = last; // deleted, or the viewer changed
    if (!followed || state.dropdown) return;
    const fits = followed.offsetHeight <= timeline.clientHeight;
    followed.scrollIntoView({ block: fits ? "nearest" : "end" }); // the pad is at the end
  }

  list.addEventListener("click", (event) => {
    const control = event.target.closest(".component-button, .select-trigger");
    if (control) followed = control.closest(".channel-message");
  }, { capture: true });
  for (const scroll of ["wheel", "touchmove"]) {
    timeline.addEventListener(scroll, () => { followed = null; }, { passive: true });
  }
  new ResizeObserver(follow).observe(list);
  onDraw(follow);

  // simcord loads every picture afresh to open a menu. If they shrank meanwhile, the menu would
  // jump off the screen and close. So a message remembers its picture's size, for page.css.
  list.addEventListener("load", ({ target }) => {
    if (!target.matches(".attachment-image")) return;
    const { style } = target.closest(".channel-message");
    style.setProperty("--picture-width", `${target.naturalWidth}px`);
    style.setProperty("--picture-shape", target.naturalWidth / target.naturalHeight);
  }, { capture: true });

  // The toolbar: the menu, the channel's threads and the language. page.py acts on each `change`.
  const menu = make("button", { id: "menu", className: "toolbar-button", textContent: "☰" });
  const channels = make("select", { id: "channels", hidden: true });
  const languages = make("select", { id: "languages", hidden: true });
  toolbar.prepend(menu);
  toolbar.append(channels, languages);

  function change(what) {
    newest = 0n;
    const [[home]] = state.snapshot.demo.channels;
    dispatch("viewer", { viewer_id: state.viewerId, channel_id: home, ...what });
  }

  function offer(select, options, chosen) {
    const shown = [...select.options].map(({ value, text }) => [value, text]);
    if (String(shown) !== String(options)) {
      select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
    }
    select.value = chosen;
    select.hidden = options.length < 2;
  }

  onDraw(() => {
    if (!state.snapshot) return;
    const { demo, channelId, profile } = state.snapshot;
    offer(channels, demo.channels, channelId);
    offer(languages, demo.languages, demo.language);
    const { words } = demo;
    document.title = "Racetrack";
    document.documentElement.lang = profile.locale;
    menu.textContent = `☰ ${words.menu}`;
    document.getElementById("viewer-picker").ariaLabel = words.person;
    [channels.ariaLabel, languages.ariaLabel] = [words.channel, words.language];
    for (const note of list.querySelectorAll(".message-ephemeral-note")) write(note, words.private);
  });
  new MutationObserver(() => {
    const input = document.getElementById("channel-composer-input");
    const hint = state.snapshot?.demo.words.type;
    if (hint && input?.placeholder && input.placeholder !== hint) input.placeholder = hint;
  }).observe(composer, { attributeFilter: ["placeholder"], subtree: true });
  menu.addEventListener("click", () => change({ menu: true }));
  languages.addEventListener("change", () => change({ language: languages.value }));
  channels.addEventListener("change", () => change({ channel_id: channels.value }));

  // A mention of a thread, or a link to a message in one, leads there.
  list.addEventListener("click", (event) => {
    const link = event.target.closest('.mention, a[href*="/channels/"]');
    const [id] = state.snapshot.demo.channels.find(
      ([id, name]) => link?.textContent === `#${name}` || link?.href?.split("/")[5] === id,
    ) ?? [];
    if (!id) return;
    event.preventDefault();
    change({ channel_id: id });
  });

  // simcord suggests nobody after an @, so `with` gets a button for each of the others.
  const guests = make("div", { id: "guests" });
  composer.prepend(guests);
  const guestField = () => composer.querySelector('.command-option-input[data-option="with"]');

  function invite(name) {
    const field = guestField();
    field.value = `${field.value.replace(/@\S*$/, "")}@${name} `;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  onDraw(() => {
    const others = state.snapshot?.viewers.filter(({ id }) => id !== state.viewerId) ?? [];
    if (guests.textContent === others.map(({ name }) => `@${name}`).join("")) return;
    guests.replaceChildren(...others.map(({ name }) => make("button", {
      type: "button", textContent: `@${name}`, onclick: () => invite(name),
    })));
  });
  guests.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps focus

  // simcord words a countdown once, against the time of its last refresh. Discord's keep running.
  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const DATE = /\d[:/.]\d|\d{4}/; // or time of day, in any language
  const URGENT = 300; // seconds
  // This floats above the channel. It says what went wrong or, as a board can be taller than a
  // phone, repeats a countdown that is out of sight.
  const notice = make("div", { id: "notice", hidden: true });
  app.append(notice);

  function trouble() {
    const { words } = state.snapshot.demo;
    if (state.transport.state === "error") return words.stopped;
    const stale = state.lastAction?.diagnostics?.some(({ code }) => code === "stale-revision");
    return stale ? words.lost : "";
  }

  function tick() {
    if (!state.snapshot) return;
    const relative = new Intl.RelativeTimeFormat(state.profile.locale);
    const sight = timeline.getBoundingClientRect();
    let urgent = null;
    for (const time of list.querySelectorAll(".discord-timestamp")) {
      if (DATE.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
      write(time, relative.format(Math.round(seconds / size), unit));
      if (seconds > 0 && seconds < URGENT) urgent = time;
    }
    const box = urgent?.getBoundingClientRect();
    const unseen = box && (box.top < sight.top || box.bottom > sight.bottom);
    write(notice, trouble() || (unseen ? `⏱️ ${urgent.textContent}` : ""));
    notice.hidden = !notice.textContent;
  }

  setInterval(tick, 1000);
  timeline.addEventListener("scroll", tick, { passive: true });
  new MutationObserver(tick).observe(list, { childList: true, subtree: true });
}
