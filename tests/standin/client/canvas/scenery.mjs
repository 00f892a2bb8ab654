/** The display objects that the stand-in itself drew. Whatever else is on the stage is a module's. */
export const scenery = new WeakSet();

export function own(object) {
  scenery.add(object);
  return object;
}

export async function loadTexture(src) {
  try {
    return await PIXI.Texture.fromURL(src);
  } catch {
    console.error(`The requested asset ${src} could not be loaded`);
    return null;
  }
}

export class PreciseText extends PIXI.Text {
  static getTextStyle(options = {}) {
    return Object.assign(CONFIG.canvasTextStyle.clone(), options);
  }
}
