// What the drawing code uses and the v13 typings lack.

/** foundry-vtt-types 14, `client/documents/token.d.mts`. */
interface StealthMovement {
  origin: StealthPlace;
}
