/** Writes that a test has asked the server to refuse or hold back. */
export class Faults {
  #planned = [];
  held = [];

  plan(fault) {
    this.#planned.push(fault);
  }

  release() {
    this.#planned = this.#planned.filter((fault) => fault.kind !== "hold");
    for (const { resume } of this.held.splice(0)) resume();
  }

  async before(write) {
    const fault = this.#planned.find(({ count, type, user }) =>
      count > 0 && (type ?? write.type) === write.type && (user ?? write.user) === write.user);
    if (!fault) return;
    fault.count -= 1;
    if (fault.kind === "reject") throw new Error("The server rejected the write");
    await new Promise((resume) => this.held.push({ write, resume }));
  }
}
