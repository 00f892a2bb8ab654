import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "stealth-bridge.playerMaps": boolean;
  }
}
