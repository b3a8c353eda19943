// The board on a Streamlit page. Moves stay in this tab, and the server hears the whole list when the game is over.
import { createBoard } from "./board.js";

const RESEND_MS = 2000;
const mounted = new WeakMap();

// The tab may know of pulls that the link does not: Back must not undo them. A link to other moves wins.
function movesSoFar(data, stored) {
  if (!stored || stored.restarts < data.restarts) return data.moves;
  return stored.moves.startsWith(data.moves) ? stored.moves : data.moves;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const storeKey = `bandit-lab:game:${data.game}`;
  const stored = JSON.parse(sessionStorage.getItem(storeKey));
  const restarts = Math.max(data.restarts, stored?.restarts ?? 0);
  let resending;

  function record(moves) {
    sessionStorage.setItem(storeKey, JSON.stringify({ restarts, moves }));
    if (data.link && moves) {
      history.replaceState({}, "", `${data.link}${data.link.includes("?") ? "&" : "?"}moves=${moves}`);
    }
    if (moves.length >= data.payouts.length) {
      // A message sent while the connection is down is dropped, so it is repeated until the result replaces the board.
      const send = () => setTriggerValue("moves", `${data.game} ${moves}`);
      resending = setInterval(send, RESEND_MS);
      send();
    }
  }

  // Any change on the page runs this again. A board that is rebuilt under a finger would lose that tap.
  const same = JSON.stringify(data);
  if (mounted.get(parentElement)?.same === same) return mounted.get(parentElement).remove;
  mounted.get(parentElement)?.remove();

  const moves = movesSoFar(data, stored);
  const removeBoard = createBoard(parentElement, {
    payouts: data.payouts,
    moves: [...moves].map(Number),
    bulk: data.bulk,
    onMoves: (numbers) => record(numbers.join("")),
  });
  function remove() {
    clearInterval(resending);
    removeBoard();
    mounted.delete(parentElement);
  }
  mounted.set(parentElement, { same, remove });
  if (!moves && new URLSearchParams(location.search).has("moves")) history.pushState({}, "", data.link); // a restart
  record(moves);
  return remove;
}
