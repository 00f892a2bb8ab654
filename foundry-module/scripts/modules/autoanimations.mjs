// Automated Animations plays through Sequencer. Its sounds and its effects on templates name no token to judge by.

/** @type {import("./index.mjs").OtherModule} */
export const autoanimations = { id: "autoanimations", canLeak: () => true };
