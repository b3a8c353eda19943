// Takes the notebook's moves and votes to the server, one at a time, until each is acknowledged.

// The server's list stands, unless this phone's carries on from it. They differ only if another tab has played.
function laterMoves(own, stored) {
  return own.startsWith(stored) ? own : stored;
}

export function createCourier(notebook, send) {
  let online = false;
  let underWay = null;
  let pause = null; // the timer of a wait that the server has asked for
  let urgent = false;

  function deliver() {
    if (!online || underWay || (pause && !urgent)) return;
    underWay = notebook.unsent();
    if (underWay) send(underWay);
    else urgent = false;
  }

  function noteMoves({ activity, moves: stored, refusal }) {
    const moves = refusal ? stored : laterMoves(notebook.read({ activity })?.message.moves ?? "", stored);
    notebook.write({ type: "moves", activity, moves }, moves === stored);
  }

  function noteVote({ activity, round, choice }) {
    notebook.write({ type: "vote", activity, round, choice }, true);
  }

  function hurry() {
    urgent = true;
    deliver();
  }

  return {
    hurry,
    handIn(message, now) {
      notebook.write(message, false);
      urgent ||= now;
      deliver();
    },
    // A scene says what the server holds. A vote that is still on its way is newer than that.
    sawScene(scene) {
      if (scene.screen === "game") noteMoves(scene);
      if (scene.screen === "question" && notebook.read(scene)?.stored !== false) noteVote(scene);
      online = true;
      hurry();
    },
    sawReceipt(receipt) {
      if ("moves" in receipt) {
        noteMoves(receipt);
        clearTimeout(pause);
        pause = setTimeout(() => {
          pause = null;
          deliver();
        }, receipt.pause);
      } else if (receipt.refusal || notebook.read(receipt).message.choice === receipt.choice) {
        noteVote(receipt);
      }
      underWay = null;
      deliver();
    },
    lostLine() {
      online = false;
      underWay = null;
    },
  };
}
