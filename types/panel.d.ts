// The data of the actions `overview` and `checklist`, as rules/common/overview/ makes it.

declare namespace Stealth {
  interface Overview {
    sneaks: SneakReport[];
    npcs: { id: string; facts: Line[] }[];
    awaiting: Matter[];
    /** Who raises the alarm if the GM names nobody. */
    caller?: string | null;
  }

  interface SneakReport {
    id: string;
    found: boolean;
    summary: Line[];
    /** The observer whom the summary names first. */
    foremost?: string | null;
    /** Only for one that is open. */
    rows: ObserverRow[] | null;
  }

  interface ObserverRow {
    observer: string;
    state: State;
    verdict?: Line;
    numbers?: Line | null;
    reasons?: Line[] | null;
  }

  interface Matter {
    key: string;
    lines: Line[];
    buttons: Button[];
  }

  interface ChecklistStep {
    problem?: Line | null;
    done?: Line | null;
    buttons?: Button[];
    /** Token ids. */
    configure?: string[];
    blind?: string[];
    is_unlit?: boolean;
  }
}
