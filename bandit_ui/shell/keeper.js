// Keeps the key to an instructor's class in a cookie, which the server reads when a tab connects.
// A reload or a new tab then has the class from its first drawing, and the key is never in an address.

export default function ({ data, setTriggerValue }) {
  const root = new URL(location.pathname.replace(new RegExp(`(/${data.path})?/*$`), "/"), location.href);
  const scope = `Path=${root.pathname.slice(0, -1) || "/"}; SameSite=Strict${root.protocol === "https:" ? "; Secure" : ""}`;
  const done = JSON.stringify([data.key, data.keep]);
  if (window.banditLabKeeper === done) return; // another tab may have started a newer class since
  window.banditLabKeeper = done;

  if (data.keep) {
    document.cookie = `${data.name}=${data.key}; Max-Age=${data.seconds}; ${scope}`;
    // A proxy may pass on the dashboard and not the phones' page.
    fetch(new URL("r", root), { method: "HEAD" }).then(
      (response) => response.headers.has("x-bandit-lab") || setTriggerValue("blocked", true),
      () => {}, // a network that is down says nothing about the host
    );
  } else if (document.cookie.includes(data.key)) {
    document.cookie = `${data.name}=; Max-Age=0; ${scope}`;
  }
}
