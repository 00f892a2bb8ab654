// The setting and the hooks of the set-up window.

import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "stealth-bridge.setupDismissed": boolean;
  }

  namespace Hooks {
    interface HookConfig {
      "stealth-bridge.indicatorChanged": () => void;
      "stealth-bridge.indicatorClicked": () => void;
    }
  }
}
