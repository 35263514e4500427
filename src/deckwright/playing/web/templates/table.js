// Every form works without this. It swaps the answer in without a reload, and adds the keys.
const main = () => document.querySelector("main");
const moveButtons = () => [...document.querySelectorAll("button.move:not([hidden])")];

async function send(form, submitter) {
  if (main().hasAttribute("aria-busy")) return;
  const body = new URLSearchParams(new FormData(form, submitter));
  main().setAttribute("aria-busy", "true");
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("main")) throw new Error(response.statusText);
    replaceMain(page.querySelector("main"));
  } catch {
    main().removeAttribute("aria-busy");
    document.getElementById("heading").textContent = "The table does not answer. Is its command still running?";
  }
}

function replaceMain(next) {
  for (const each of next.querySelectorAll("details[id]")) {
    each.open = document.getElementById(each.id)?.open ?? each.open;
  }
  main().replaceWith(next);
  const news = ["latest", "heading", "advice"].map(id => document.getElementById(id)?.textContent);
  document.getElementById("announcement").textContent = news.join(" ");
  document.querySelector("#advice, #mistakes, .refusal")?.scrollIntoView({ block: "nearest" });
  showOpponents();
}

function showOpponents() {
  const seats = Number(document.querySelector("[name=set-players]")?.value) || Infinity;
  document.querySelectorAll(".opponent").forEach((each, place) => each.hidden = place >= seats - 1);
}

document.addEventListener("input", showOpponents);
showOpponents();

document.addEventListener("submit", event => {
  event.preventDefault();
  // A card that can be used in several ways narrows the moves to those, and again widens them.
  const uses = event.submitter?.dataset.actions?.split(" ") ?? [];
  if (uses.length < 2) return send(event.target, event.submitter);
  const narrows = !event.submitter.classList.contains("chosen");
  document.querySelectorAll(".card.chosen").forEach(each => each.classList.remove("chosen"));
  event.submitter.classList.toggle("chosen", narrows);
  document.querySelectorAll("button.move").forEach(each => each.hidden = narrows && !uses.includes(each.value));
  moveButtons()[0].focus();
});

document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key], moves = moveButtons();
  if (step && moves.length) {
    const place = moves.indexOf(document.activeElement);
    moves.at(place < 0 ? Math.min(step, 0) : (place + step) % moves.length).focus();
  } else if (!event.repeat) {
    document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
  }
});
