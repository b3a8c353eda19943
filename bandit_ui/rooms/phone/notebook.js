// What this phone remembers of a class: the random token that makes it the same student on every visit, and its
// moves and votes. Each of those is a message for the server, kept with whether the server has acknowledged it.
const PREFIX = "bandit-lab:class:";
const KEPT_MS = 30 * 24 * 3600 * 1000;

// Some browsers refuse storage. The page then works until it is reloaded.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function newToken() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function forgetOldClasses() {
  for (const name of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    if (Date.now() - JSON.parse(localStorage.getItem(name)).since > KEPT_MS) localStorage.removeItem(name);
  }
}

export function openNotebook(code) {
  attempt(forgetOldClasses);
  const found = attempt(() => JSON.parse(localStorage.getItem(PREFIX + code)));
  const book = found ?? { token: newToken(), since: Date.now(), entries: {} };
  const save = () => attempt(() => localStorage.setItem(PREFIX + code, JSON.stringify(book)));
  const nameOf = ({ activity, round }) => `${activity}/${round ?? ""}`;
  save();
  return {
    token: book.token,
    // `about` is any message about the same game, or the same round of a question.
    read: (about) => book.entries[nameOf(about)],
    write(message, stored) {
      book.entries[nameOf(message)] = { message, stored };
      save();
    },
    unsent: () => Object.values(book.entries).find((entry) => !entry.stored)?.message,
  };
}
