/** Work that waits for the next frame. */
export class RenderFlags extends Set {
  constructor(flags) {
    super();
    Object.defineProperty(this, "flags", { value: flags });
  }

  set(changes) {
    for (const [name, wanted] of Object.entries(changes)) {
      if (!this.flags[name]) throw new Error(`"${name}" is not defined as a supported RenderFlag option.`);
      if (!wanted || this.has(name)) continue;
      this.add(name);
      for (const next of this.flags[name].propagate ?? []) this.set({ [next]: true });
    }
  }

  clear() {
    const flags = Object.fromEntries([...this].map((name) => [name, true]));
    super.clear();
    return flags;
  }
}

const leadsTo = (...propagate) => ({ propagate });
const plain = (...names) => Object.fromEntries(names.map((name) => [name, {}]));

export const TOKEN_FLAGS = {
  redraw: leadsTo("refresh"),
  refresh: leadsTo("refreshState", "refreshTransform", "refreshMesh", "refreshNameplate", "refreshElevation",
    "refreshRingVisuals", "refreshRuler", "refreshTurnMarker"),
  refreshState: leadsTo("refreshVisibility", "refreshTarget"),
  refreshTransform: leadsTo("refreshPosition", "refreshRotation", "refreshSize"),
  refreshSize: leadsTo("refreshPosition", "refreshShape", "refreshBars", "refreshEffects", "refreshNameplate",
    "refreshTarget", "refreshTooltip"),
  refreshElevation: leadsTo("refreshTooltip"),
  refreshMesh: leadsTo("refreshShader"),
  refreshShape: leadsTo("refreshVisibility", "refreshPosition", "refreshBorder", "refreshEffects"),
  ...plain("redrawEffects", "refreshVisibility", "refreshPosition", "refreshRotation", "refreshShader", "refreshBorder",
    "refreshBars", "refreshEffects", "refreshNameplate", "refreshTarget", "refreshTooltip", "refreshRingVisuals",
    "refreshRuler", "refreshTurnMarker"),
};

export const PERCEPTION_FLAGS = {
  initializeVision: leadsTo("refreshVision"),
  initializeLighting: leadsTo("refreshLighting", "refreshVision"),
  initializeLightSources: leadsTo("refreshLighting", "refreshVision"),
  ...plain("refreshVision", "refreshLighting", "refreshVisionSources", "refreshLightSources", "refreshEdges",
    "initializeVisionModes", "refreshPrimary", "refreshOcclusion", "initializeSounds", "refreshSounds"),
};
