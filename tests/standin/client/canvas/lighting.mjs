// Which points are lit (foundry-vtt-types 14, `client/canvas/groups/effects.d.mts`). Attenuation, and how regions that
// overlap combine, are only what we believe: the self-test asks a real Foundry.
import { apart, attenuatedReach, distanceTo, reaches } from "./walls.mjs";

export const globalLightSource = { data: {} };

function contains(shape, { x, y }) {
  if (shape.type === "circle") return apart(shape, { x, y }) <= shape.radius;
  return shape.type === "rectangle" && new PIXI.Rectangle(shape.x, shape.y, shape.width, shape.height).contains(x, y);
}

function getDarknessLevel(point) {
  return canvas.scene.regions.filter(({ shapes }) => shapes.some((shape) => contains(shape, point)))
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap(({ behaviors }) => behaviors.filter(({ type, disabled }) => type === "adjustDarknessLevel" && !disabled))
    .reduce((level, { system: { mode, modifier } }) => (
      [modifier, level * (1 - modifier), 1 - (1 - level) * (1 - modifier)][mode]
    ), canvas.scene.environment.darknessLevel);
}

const isWithin = (level, { min, max }) => level >= min && level <= max;

function burningSources() {
  const source = (config, { x, y }, pixels, more) => ({
    ...config, ...more, data: { x, y, bright: pixels(config.bright), dim: pixels(config.dim) },
  });
  const placed = canvas.scene.lights.filter((light) => !light.hidden).map((light) => source(
    light.config, light, (units) => units * canvas.dimensions.distancePixels,
    { rotation: light.rotation, walls: light.walls },
  ));
  const carried = canvas.tokens.placeables.filter((token) => token._isLightSource()).map((token) => source(
    token.document.light, token.center, (units) => token.getLightRadius(units), { rotation: token.document.rotation },
  ));
  return [...placed, ...carried].filter(({ darkness }) => isWithin(canvas.scene.environment.darknessLevel, darkness));
}

const radiusOf = ({ data }) => Math.max(data.bright, data.dim);

/** Darkness stops light as a wall does (foundryvtt/foundryvtt issue 9283). Here its outline is always a circle. */
function sourcesAt(point) {
  const sources = burningSources();
  const isShadowed = ({ x, y }) => sources.some((each) => (
    each.negative && distanceTo({ c: [x, y, point.x, point.y] }, each.data) < radiusOf(each)
  ));
  return sources.filter((source) => (
    apart(source.data, point) <= radiusOf(source) && reaches(source.data, point, "light", source)
    && apart(source.data, point) <= attenuatedReach(source.data, point, "light")
    && (source.negative || !isShadowed(source.data))
  ));
}

function testInsideDarkness(point) {
  return sourcesAt(point).some(({ negative }) => negative);
}

function testInsideLight(point, { condition = () => true } = {}) {
  const { enabled, darkness } = canvas.scene.environment.globalLight;
  const here = sourcesAt(point);
  if (enabled && isWithin(canvas.effects.getDarknessLevel(point), darkness)) here.push(globalLightSource);
  return !here.some(({ negative }) => negative) && here.some(condition);
}

export const lighting = { getDarknessLevel, testInsideDarkness, testInsideLight };
