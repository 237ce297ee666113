// The block keeps these names apart from those of simcord's script, which this follows.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");

  // Keep in view the message that was last pressed or last to arrive, until the player scrolls.
  let followed = null;
  let newest = 0n;

  function follow() {
    const last = list.lastElementChild;
    if (!last) return;
    const id = BigInt(last.dataset.messageId);
    if (id > newest) [newest, followed] = [id, last];
    if (followed && !followed.isConnected) followed = last; // deleted, or the viewer changed
    if (!followed) return;
    const fits = followed.offsetHeight <= timeline.clientHeight;
    followed.scrollIntoView({ block: fits ? "nearest" : "end" }); // the pad is at the end
  }

  list.addEventListener("click", (event) => {
    const button = event.target.closest(".component-button");
    if (button) followed = button.closest(".channel-message");
  }, { capture: true });
  for (const scroll of ["wheel", "touchmove"]) {
    timeline.addEventListener(scroll, () => { followed = null; }, { passive: true });
  }
  new ResizeObserver(follow).observe(list);
  // simcord scrolls too, as it finishes drawing the page.
  const app = document.getElementById("preview-app");
  new MutationObserver(follow).observe(app, { attributeFilter: ["aria-busy"] });

  const menu = document.createElement("button");
  Object.assign(menu, { id: "menu", className: "toolbar-button", textContent: "☰ Menu" });
  menu.addEventListener("click", () => {
    followed = null;
    timeline.scrollTop = 0;
  });
  document.getElementById("toolbar").prepend(menu);

  // simcord words a countdown once, against the time of its last refresh. Discord's keep running.
  const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const COUNTDOWN = /^(in|now|next|last|this|tomorrow|yesterday)\b| ago$/; // and not a date
  const relative = new Intl.RelativeTimeFormat("en");

  function tick() {
    for (const time of list.querySelectorAll(".discord-timestamp")) {
      if (!COUNTDOWN.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
      const words = relative.format(Math.round(seconds / size), unit);
      if (time.textContent !== words) time.textContent = words;
    }
  }

  setInterval(tick, 1000);
  new MutationObserver(tick).observe(list, { childList: true, subtree: true });
}
