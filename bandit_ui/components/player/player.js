// Steps through a window of rounds without the server, and tells it only where the viewer comes to rest.
const ROUND_MS = 450;
const REST_MS = 300;
const players = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  const part = (id) => parentElement.querySelector(`#${id}`);
  if (!players.has(parentElement)) players.set(parentElement, { reported: [] });
  const player = players.get(parentElement);
  const last = data.first + data.sentences.length - 1;
  const announce = () => window.dispatchEvent(new CustomEvent(data.event, { detail: player.round }));

  function show(round) {
    player.round = Math.min(Math.max(round, data.first), last);
    part("scrub").value = player.round;
    part("sentence").textContent = data.sentences[player.round - data.first];
    part("back").ariaDisabled = player.round === 1;
    part("next").ariaDisabled = player.round === data.horizon;
    announce();
  }

  function report(round) {
    player.reported.push(round);
    setTriggerValue("round", round);
  }

  function pause() {
    clearInterval(player.playing);
    clearTimeout(player.resting);
    player.playing = player.resting = null;
    part("play").textContent = "Play";
  }

  function go(round) {
    pause();
    round = Math.min(Math.max(round, 1), data.horizon);
    if (round < data.first || round > last) return report(round);
    show(round);
    player.resting = setTimeout(() => {
      player.resting = null;
      report(round);
    }, REST_MS);
  }

  // Playing runs on into the next window, which it asks for once and then waits for.
  function advance() {
    if (player.round < last) playRound(player.round + 1);
    else if (last === data.horizon) go(last);
    else if (!player.reported.includes(last + 1)) report(last + 1);
  }

  // The address follows, so that a reload, or Back from another page, finds this round.
  function playRound(round) {
    show(round);
    const url = new URL(location.href);
    url.searchParams.set("round", round);
    history.replaceState({ own: true }, "", url);
  }

  function play() {
    if (player.round === data.horizon) go(1);
    pause();
    part("play").textContent = "Pause";
    player.playing = setInterval(() => player.advance(), ROUND_MS);
  }

  // Any other control, Share above all, must find the server at the round on show.
  function leave(event) {
    if (event.composedPath().includes(part("player")) || !(player.playing || player.resting)) return;
    pause();
    report(player.round);
  }

  player.listening?.abort();
  player.listening = new AbortController();
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, leave, { capture: true, signal: player.listening.signal });
  }
  addEventListener("popstate", pause, { signal: player.listening.signal });

  player.advance = advance;
  part("play").onclick = () => (player.playing ? go(player.round) : play());
  part("back").onclick = () => go(player.round - 1);
  part("next").onclick = () => go(player.round + 1);
  part("earlier").onclick = () => go(data.first - 1);
  part("later").onclick = () => go(last + 1);
  part("earlier").hidden = part("later").hidden = data.first === 1 && last === data.horizon;
  part("scrub").oninput = (event) => go(Number(event.target.value));
  Object.assign(part("scrub"), { min: data.first, max: last });

  // The server's round wins, unless it only echoes a report that the viewer has since moved on from.
  const echo = player.reported.indexOf(data.round);
  player.reported.splice(0, echo + 1);
  const stays = data.first === player.first && (echo >= 0 || data.round === player.linked);
  if (!stays && echo < 0) player.reported = []; // a report that changed nothing is never echoed
  Object.assign(player, { first: data.first, linked: data.round });
  show(stays ? player.round : data.round);

  // The chart may be built, or rebuilt, after this runs, so the round is announced again and again.
  clearInterval(player.announcing);
  player.announcing = setInterval(announce, 60);
  return () => {
    pause();
    player.listening.abort();
    clearInterval(player.announcing);
  };
}
