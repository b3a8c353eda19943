// A student's page. It shows whatever the class is doing now.
import { createCourier } from "./courier.js";
import { openLine } from "./line.js";
import { openNotebook } from "./notebook.js";
import { SCREENS, askForCode, showOffer } from "./screens.js";

const [, prefix, typedCode] = /^(.*)\/r(?:\/([^/]*))?\/?$/i.exec(location.pathname);
const home = `${location.origin}${prefix}/`;
let current = {};

// A screen reader repeats a status each time that it is set.
function say(id, text) {
  const place = document.getElementById(id);
  if (place.textContent !== text) place.textContent = text;
}

function refresh() {
  say("note", current.update?.() ?? "");
}

// The same screen is left as it is: a button that is rebuilt under a finger would lose that tap.
function present(name, draw) {
  if (name === current.name) return refresh();
  const root = document.getElementById("screen");
  current.remove?.();
  root.replaceChildren();
  current = { name, ...draw(root) };
  refresh();
  root.querySelector("h1").focus(); // a screen reader then announces the new screen
  scrollTo(0, 0);
}

function turnAway(text) {
  say("name", "Bandit Lab");
  say("connection", "");
  showOffer(document.getElementById("offer"), null, home);
  present("turned away", (root) => askForCode(root, text, home));
}

function attend(code) {
  const notebook = openNotebook(code);
  const address = `${home.replace("http", "ws")}r/${code}`;
  const send = openLine(address, { type: "join", token: notebook.token }, { onMessage, onLost, onRefused: turnAway });
  const courier = createCourier(notebook, send);

  function handIn(message, now) {
    courier.handIn(message, now);
    refresh();
  }

  function onMessage(message) {
    if (message.type === "stored") {
      courier.sawReceipt(message);
      refresh();
    } else if (message.type === "scene") {
      courier.sawScene(message);
      say("name", `Bandit Lab · class ${code}`);
      say("connection", "");
      showOffer(document.getElementById("offer"), message.offer, home);
      const name = [message.screen, message.activity, message.round, message.open, message.answer].join();
      present(name, (root) => SCREENS[message.screen](root, message, notebook, { handIn }));
    }
  }

  function onLost(reason) {
    courier.lostLine();
    say("connection", `${reason} Reconnecting…`.trim());
  }

  document.addEventListener("visibilitychange", courier.hurry); // a locked phone sends nothing
}

if (typedCode) attend(typedCode.replace(/%20|[^a-z0-9]/gi, "").toUpperCase() || "-");
else turnAway("Type the code on the screen");
