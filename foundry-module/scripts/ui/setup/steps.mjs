// What the set-up window holds. It is built once and changed in place, so that a half-typed code survives.

import { reportError } from "../../core/errors.mjs";
import { element } from "../../core/html.mjs";
import { leaseHolder } from "../../core/lease.mjs";
import { say, text, word } from "../../core/wording.mjs";
import { link, linkState } from "../../link/index.mjs";
import { accountIn, accountName, linkUrl, storedPairing } from "../../link/pairing.mjs";
import { healthUrl } from "../../link/websocket.mjs";
import { rivalLines } from "../../modules/rivals.mjs";
import { Checklist } from "./checklist.mjs";
import { diagnose } from "./diagnosis.mjs";

const LOOK_AGAIN_MS = 2_000;
const NEEDS_LOGIN = ["safari", "insecure", "mixed", "signedOut"];
const IN_DOUBT = ["insecure", "shields", "unsure"];

/**
 * @param {string} pasted  A code, perhaps with an address, or the whole line that the service prints.
 * @returns {{code: string, address?: string} | null}
 */
function readCode(pasted) {
  const match = /^(\S{3})[\s-]?(\S{3})(?:\s+(\S+))?$/.exec(pasted.replace(/^.*\/stealth\s+pair\s/is, "").trim());
  return match && { code: `${match[1]}-${match[2]}`, address: match[3] };
}

function worldAddress() {
  return location.origin + location.pathname.replace(/\/game\/?$/, "");
}

/** @param {string} command */
function commandLine(command) {
  return element("pre", {}, [element("code", {}, [command])]);
}

/** @param {string} code */
function paragraph(code) {
  return element("p", {}, [text(code)]);
}

export class Steps {
  #found = element("p", { class: "stealth-bridge-found", role: "status" });
  #input = element("input", {
    type: "text", name: "code", placeholder: "ABC-DEF", autocomplete: "off", spellcheck: "false", autofocus: true,
    "aria-label": text("setup.code.name"),
  });

  #button = element("button", { type: "submit" }, [text("setup.code.pair")]);
  #outcome = element("p", { class: "stealth-bridge-outcome", role: "alert" });
  #login = element("details", {}, [
    element("summary", {}, [text("setup.login.name")]),
    paragraph("setup.login.hint"),
    commandLine(`stealth-bridge connect ${worldAddress()} --user Stealth`),
  ]);

  #form = element("form", {}, [this.#input, this.#button]);
  #todo = element("section", {}, [
    element("h4", {}, [text("setup.start.name")]),
    paragraph("setup.start.hint"),
    commandLine("stealth-bridge"),
    paragraph("setup.from-folder"),
    this.#found,
    element("h4", {}, [text("setup.code.name")]),
    paragraph("setup.code.hint"),
    this.#form,
    this.#outcome,
    this.#login,
  ]);

  #checklist = new Checklist();
  #again = element("button", { type: "button" }, [text("setup.done.again")]);
  #connected = element("h4", {}, [text("setup.done.name")]);
  #done = element("section", {}, [
    paragraph("setup.done.hint"),
    element("footer", {}, [
      this.#again,
      element("button", { type: "button", "data-action": "close" }, [text("setup.done.close")]),
    ]),
  ]);

  #off = paragraph("module.state.off.hint");
  #isPairingAnew = false;
  #isStopped = false;

  constructor() {
    const rivals = rivalLines().map((line) => element("p", { class: "stealth-bridge-found" }, [word(line)]));
    this.elements = [this.#off, this.#todo, this.#connected, this.#checklist.element, this.#done, ...rivals];
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.#pair().catch(reportError);
    });
    this.#again.addEventListener("click", () => {
      this.#isPairingAnew = true;
      this.refresh();
    });
    this.#show("checking");
    this.refresh();
    this.#keepLooking().catch(reportError);
  }

  refresh() {
    this.#off.hidden = linkState() !== "off";
    this.#done.hidden = !link.connection || this.#isPairingAnew;
    this.#todo.hidden = !this.#done.hidden;
    this.#connected.hidden = this.#done.hidden;
    // A second GM needs no pairing for it.
    const isServed = Boolean(link.connection ?? leaseHolder());
    this.#checklist.setShown(isServed && !this.#isPairingAnew && !this.#isStopped);
  }

  stop() {
    this.#isStopped = true;
    this.#checklist.setShown(false);
  }

  async #keepLooking() {
    while (!this.#isStopped) {
      const account = accountIn(storedPairing()?.url);
      const url = linkUrl();
      if (link.connection || (account && link.outage && link.outage.reason !== "lost")) this.#show("running");
      else if (account) this.#show("signedOut", { name: accountName(account) });
      else if (url) this.#show(await diagnose(url), { address: new URL(url).host }, healthUrl(url));
      else this.#show("address");
      // A service that answers may still refuse this browser, and then says why.
      if (link.outage && link.outage.reason !== "lost") this.#outcome.textContent ||= word(link.outage.line);
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
    }
  }

  /**
   * @param {string} found
   * @param {Record<string, string>} [args]
   * @param {string} [health]
   */
  #show(found, args, health) {
    const told = text(`setup.found.${found}`, args);
    if (this.#found.firstChild?.textContent === told) return;
    this.#found.dataset.found = found;
    // No browser blocks a tab of its own, so the GM can find out what this page cannot.
    const test = element("a", { href: health, target: "_blank", rel: "noopener" }, [text("setup.test.link")]);
    this.#found.replaceChildren(told, ...(IN_DOUBT.includes(found) ? [" ", test, " ", text("setup.test.hint")] : []));
    if (NEEDS_LOGIN.includes(found)) this.#login.open = true;
  }

  async #pair() {
    const typed = readCode(this.#input.value);
    this.#button.disabled = true;
    this.#outcome.textContent = text("setup.code.waiting");
    try {
      const failure = typed ? await link.pair(typed) : say("setup.code.unreadable");
      this.#outcome.textContent = failure ? word(failure) : "";
      if (failure) return;
      this.#input.value = "";
      this.#isPairingAnew = false;
      this.refresh();
    } finally {
      this.#button.disabled = false;
    }
  }
}
