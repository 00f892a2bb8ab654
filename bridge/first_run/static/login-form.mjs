/** The login link's form. The password is sent once, and the field is emptied when it has served. */

import { byId, field, onClick } from "../../dashboard/static/dom.mjs";
import { isHosted } from "./module-step.mjs";
import { ask, onState, showAgain } from "./service.mjs";
import { onSubmit, own, show, write } from "./showing.mjs";

const TYPED = /** @type {const} */ (["url", "user", "certificate"]);

/** @type {Line | null} */
let refusal = null;
let isFirstSight = true;

const isWarned = () => refusal?.code === "login.unencrypted";

byId("url").addEventListener("input", () => {
  refusal = null; // The warning was about another address.
  showAgain();
});

onSubmit("signing-in", "sign-in", async () => {
  const typed = Object.fromEntries([...TYPED, "password"].map((id) => [id, field(id).value]));
  refusal = await ask("login", { ...typed, acceptsUnencrypted: isWarned() });
  showAgain();
});

onClick("sign-out", async () => {
  refusal = await ask("logout", {});
  showAgain();
  byId("url").focus();
});

onState(({ login, isReady }) => {
  if (isFirstSight && login) {
    for (const id of TYPED) field(id).value = login[id];
    byId("login").setAttribute("open", "");
  }
  const isIn = login?.stage === "signed-in" || login?.stage === "retrying";
  const losesFocus = isIn && !byId("signing-in").hidden && byId("login").contains(document.activeElement);
  if (isIn) field("password").value = "";
  if (login?.certificate || login?.trouble?.code.endsWith("login.untrusted")) show({ trusting: true });
  show({ login: isHosted() || login, "signing-in": !isIn, "sign-in": !isIn, "sign-out": login });
  const stage = login?.stage === "signing-in" && !isReady ? "waiting" : login?.stage;
  const isTold = login && !login.trouble && !refusal;
  write("login-status", isTold && own(`login.${stage}`, { url: login.url, name: login.user }));
  write("login-problem", refusal ?? login?.trouble);
  write("sign-in", own(isWarned() ? "login.anyway" : "login.submit"));
  if (losesFocus) byId("login-status").focus();
  if (isFirstSight && login?.stage === "signed-out") byId("password").focus();
  isFirstSight = false;
});
