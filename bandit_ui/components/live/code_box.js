// The start page's box for a class's code. It leads straight to the phones' page, without asking the server.
import { codeForm } from "./code_form.js";

export default function ({ parentElement }) {
  if (parentElement.querySelector("form")) return;
  parentElement.append(codeForm(new URL(location.pathname.replace(/(\/start)?\/*$/, "/"), location.href)));
}
