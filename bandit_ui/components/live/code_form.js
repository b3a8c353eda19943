// A box for a class's code, on the start page and on the phones' page. `root` is the dashboard's address.
export function codeForm(root) {
  const form = Object.assign(document.createElement("form"), { className: "code-form" });
  const label = Object.assign(document.createElement("label"), { textContent: "Class code" });
  const input = Object.assign(document.createElement("input"), { required: true, maxLength: 20, spellcheck: false });
  input.setAttribute("autocomplete", "off");
  input.setAttribute("autocapitalize", "characters");
  label.append(input);
  form.append(label, Object.assign(document.createElement("button"), { textContent: "Join" }));
  form.onsubmit = (event) => {
    event.preventDefault();
    const code = input.value.normalize("NFKC").replace(/[^a-z0-9]/gi, "").toUpperCase();
    location.assign(new URL(`r/${code || "-"}`, root));
  };
  return form;
}
