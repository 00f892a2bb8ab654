// Written by scripts/catalogue.py. `types/catalogue.d.ts` says what each key means.

export const CATALOGUE = {
  "rulings": {
    "hearingRange": {"initial": 30, "max": 1000},
    "light": {"initial": "actual", "choices": ["actual", "perceived"]},
    "ties": {"initial": "hider", "choices": ["hider", "observer"]},
    "flankRange": {"initial": 60, "max": 1000},
    "flankAngle": {"initial": 120, "max": 180},
    "vigilanceFloor": {"initial": "die", "choices": ["die", "total"]},
    "reroll": {"initial": "ask", "choices": ["ask", "auto", "never"]},
    "dash": {"initial": "exempt", "choices": ["exempt", "doubles"]},
    "unseenAttackers": {"initial": "sneaks", "choices": ["sneaks", "everyone"]},
    "coverAtInitiative": {"initial": false},
    "stopWhenFound": {"initial": false},
    "tellWhenFound": {"initial": "never", "choices": ["never", "seen", "always"]},
    "reactions": {"initial": "ask", "choices": ["ask", "auto", "never"]}
  },
  "ruleSets": {
    "homebrew": {
      "actions": {
        "reveal": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "noise": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "spread": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "throw": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "turn": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "look": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "rouse": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "alarm": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "standdown": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "hide": {"gm": false, "needsTokens": true, "hides": true, "gmArgs": ["cover"]},
        "correct-total": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "search": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "point": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "surprise": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "sunlight": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "blend": {"gm": false, "needsTokens": true, "hides": true, "gmArgs": ["cover"]},
        "vigilant": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "distract": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "listen": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "hint": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "breath": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "dash": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "object": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "reroll": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "alert": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "check": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "restore": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "clue": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "mark-door": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "arm": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clues": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "why": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "watchers": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "recheck": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "status": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "lines": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "overview": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "checklist": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "heat": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "gauge": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "busy": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "pin": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "patrol": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "tell-found": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "undo": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "set-back": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "ambient": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []}
      },
      "commands": {
        "hide": {
          "action": "hide",
          "help": "module.help.hide",
          "usage": "[still] [from] [group] [rolled N]",
          "gmUsage": "[8|12|16] [still] [from] [group] [rolled N]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            },
            {"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"},
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            }
          ]
        },
        "blend": {
          "action": "blend",
          "help": "module.help.blend",
          "usage": "[from]",
          "gmUsage": "[8|12|16] [from]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {"8": {"cover": 8}, "12": {"cover": 12}, "16": {"cover": 16}, "from": {"from": "ask"}}
            }
          ]
        },
        "reveal": {"action": "reveal", "help": "module.help.reveal", "usage": "", "gmUsage": "", "grammar": []},
        "throw": {"action": "throw", "help": "noise.help.throw", "usage": "", "gmUsage": "", "grammar": []},
        "search": {
          "action": "search",
          "help": "module.help.search",
          "usage": "[rolled N]",
          "gmUsage": "[rolled N]",
          "grammar": [{"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"}]
        },
        "point": {"action": "point", "help": "module.help.point", "usage": "", "gmUsage": "", "grammar": []},
        "vigilant": {
          "action": "vigilant",
          "help": "module.help.vigilant",
          "usage": "FOCUS|off",
          "gmUsage": "FOCUS|off",
          "grammar": [{"kind": "text", "arg": "focus", "off": "off"}]
        },
        "breath": {"action": "breath", "help": "module.help.breath", "usage": "", "gmUsage": "", "grammar": []},
        "dash": {
          "action": "dash",
          "help": "module.help.dash",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "object": {"action": "object", "help": "module.help.object", "usage": "", "gmUsage": "", "grammar": []},
        "reroll": {"action": "reroll", "help": "module.help.reroll", "usage": "", "gmUsage": "", "grammar": []},
        "why": {"action": "why", "help": "module.help.why", "usage": "", "gmUsage": "", "grammar": []},
        "recheck": {"action": "recheck", "help": "module.help.recheck", "usage": "", "gmUsage": "", "grammar": []},
        "noise": {
          "action": "noise",
          "help": "noise.help.noise",
          "usage": "[speech|shout|thunder|1\u20261000] [here]",
          "gmUsage": "[speech|shout|thunder|1\u20261000] [here]",
          "grammar": [
            {"kind": "words", "meanings": {"speech": {"feet": 30}, "shout": {"feet": 120}, "thunder": {"feet": 300}}},
            {"kind": "number", "arg": "feet", "min": 1, "max": 1000, "after": null},
            {"kind": "words", "meanings": {"here": {"here": true}}}
          ]
        },
        "turn": {"action": "turn", "help": "sign.help.turn", "usage": "", "gmUsage": "", "grammar": []},
        "look": {"action": "look", "help": "sign.help.look", "usage": "", "gmUsage": "", "grammar": []},
        "rouse": {"action": "rouse", "help": "sign.help.rouse", "usage": "", "gmUsage": "", "grammar": []},
        "alarm": {"action": "alarm", "help": "module.help.alarm", "usage": "", "gmUsage": "", "grammar": []},
        "standdown": {
          "action": "standdown",
          "help": "module.help.standdown",
          "usage": "",
          "gmUsage": "",
          "grammar": []
        },
        "alert": {
          "action": "alert",
          "help": "module.help.alert",
          "usage": "high|low|careless",
          "gmUsage": "high|low|careless",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {"high": {"level": "high"}, "low": {"level": "low"}, "careless": {"level": "careless"}}
            }
          ]
        },
        "check": {
          "action": "check",
          "help": "module.help.check",
          "usage": "persuasion|deception|animal [DC]",
          "gmUsage": "persuasion|deception|animal [DC]",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {
                "persuasion": {"skill": "persuasion"},
                "deception": {"skill": "deception"},
                "animal": {"skill": "animal-handling"}
              }
            },
            {"kind": "number", "arg": "dc", "min": 0, "max": 99, "after": null}
          ]
        },
        "restore": {"action": "restore", "help": "module.help.restore", "usage": "", "gmUsage": "", "grammar": []},
        "clues": {
          "action": "clues",
          "help": "module.help.clues",
          "usage": "[reset]",
          "gmUsage": "[reset]",
          "grammar": [{"kind": "words", "meanings": {"reset": {"reset": true}}}]
        },
        "busy": {
          "action": "busy",
          "help": "module.help.busy",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "pin": {
          "action": "pin",
          "help": "module.help.pin",
          "usage": "observed|hidden|undetected|unnoticed|off",
          "gmUsage": "observed|hidden|undetected|unnoticed|off",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {
                "observed": {"state": "observed"},
                "hidden": {"state": "hidden"},
                "undetected": {"state": "undetected"},
                "unnoticed": {"state": "unnoticed"},
                "off": {"state": "off"}
              }
            }
          ]
        },
        "patrol": {
          "action": "patrol",
          "help": "module.help.patrol",
          "usage": "[keep|add|put N|drop N|clear]",
          "gmUsage": "[keep|add|put N|drop N|clear]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "keep": {"do": "keep"},
                "add": {"do": "add"},
                "put": {"do": "put"},
                "drop": {"do": "drop"},
                "clear": {"do": "clear"}
              }
            },
            {"kind": "number", "arg": "point", "min": 0, "max": 999, "after": null}
          ]
        },
        "undo": {"action": "undo", "help": "module.help.undo", "usage": "", "gmUsage": "", "grammar": []}
      },
      "features": [
        "awareness-ioun-stone",
        "blind-senses",
        "blindsense",
        "boots-of-elvenkind",
        "cloak-of-elvenkind",
        "cloak-of-the-bat",
        "devils-sight",
        "echolocation",
        "enthrall",
        "ethereal-sight",
        "eyes-of-the-eagle",
        "faerie-fire",
        "feral-senses",
        "illumination",
        "light-sensitivity",
        "mask-of-the-wild",
        "naturally-stealthy",
        "pass-without-trace",
        "robe-of-eyes",
        "rod-of-alertness",
        "see-invisibility",
        "sentinel-shield",
        "shining-smite",
        "skulker",
        "snow-camouflage",
        "starry-wisp",
        "stone-camouflage",
        "sunlight-sensitivity",
        "sunlight-weakness",
        "supreme-sneak",
        "true-seeing",
        "two-heads",
        "umbral-sight",
        "underwater-camouflage",
        "wakeful",
        "web-sense"
      ],
      "senses": [
        "blindsight",
        "darkvision",
        "devils-sight",
        "ethereal-sight",
        "greater-darkvision",
        "low-light-vision",
        "scent",
        "see-invisibility",
        "tremorsense",
        "truesight"
      ],
      "browser": {
        "defaultFor": [],
        "offline": {
          "hide": {"check": "stealth", "deed": null, "told": "module.offline.hidden"},
          "search": {"check": "perception", "deed": "search", "told": "module.offline.searched"},
          "blend": {"check": null, "deed": null, "told": "module.offline.hidden"}
        },
        "deedsCountWith": ["sneak", "vigilance"],
        "noisyDeeds": ["attack", "spell"],
        "placeActions": ["noise", "throw", "turn", "look"],
        "unseenAttackConditions": ["invisible"],
        "unseenAttackFeatures": ["skulker", "supreme-sneak", "umbral-sight"],
        "cluesHaveRanks": false,
        "readsInitiative": false,
        "sneakingInitiative": null,
        "initiativeFixedOnceBegun": false,
        "checkDeeds": {},
        "cardDeeds": {},
        "quietActions": [],
        "sneakSigns": [],
        "sneakSignsEnteringCombat": [],
        "sneakSignsLeavingCombat": []
      }
    },
    "dnd5e-2014": {
      "actions": {
        "reveal": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "noise": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "spread": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "throw": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "turn": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "look": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "rouse": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "alarm": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "standdown": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "hide": {"gm": false, "needsTokens": true, "hides": true, "gmArgs": ["cover"]},
        "correct-total": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "search": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "point": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "surprise": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "sunlight": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clue": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "mark-door": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "arm": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clues": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "why": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "watchers": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "recheck": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "status": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "lines": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "overview": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "checklist": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "heat": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "gauge": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "busy": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "pin": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "patrol": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "tell-found": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "undo": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "set-back": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "ambient": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []}
      },
      "commands": {
        "hide": {
          "action": "hide",
          "help": "module.help.plainHide",
          "usage": "[from] [group] [rolled N]",
          "gmUsage": "[8|12|16] [from] [group] [rolled N]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            },
            {"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"},
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            }
          ]
        },
        "reveal": {"action": "reveal", "help": "module.help.reveal", "usage": "", "gmUsage": "", "grammar": []},
        "throw": {"action": "throw", "help": "noise.help.throw", "usage": "", "gmUsage": "", "grammar": []},
        "search": {
          "action": "search",
          "help": "module.help.search",
          "usage": "[rolled N]",
          "gmUsage": "[rolled N]",
          "grammar": [{"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"}]
        },
        "point": {"action": "point", "help": "module.help.point", "usage": "", "gmUsage": "", "grammar": []},
        "why": {"action": "why", "help": "module.help.why", "usage": "", "gmUsage": "", "grammar": []},
        "recheck": {"action": "recheck", "help": "module.help.recheck", "usage": "", "gmUsage": "", "grammar": []},
        "noise": {
          "action": "noise",
          "help": "noise.help.noise",
          "usage": "[speech|shout|thunder|1\u20261000] [here]",
          "gmUsage": "[speech|shout|thunder|1\u20261000] [here]",
          "grammar": [
            {"kind": "words", "meanings": {"speech": {"feet": 30}, "shout": {"feet": 120}, "thunder": {"feet": 300}}},
            {"kind": "number", "arg": "feet", "min": 1, "max": 1000, "after": null},
            {"kind": "words", "meanings": {"here": {"here": true}}}
          ]
        },
        "turn": {"action": "turn", "help": "sign.help.turn", "usage": "", "gmUsage": "", "grammar": []},
        "look": {"action": "look", "help": "sign.help.look", "usage": "", "gmUsage": "", "grammar": []},
        "rouse": {"action": "rouse", "help": "sign.help.rouse", "usage": "", "gmUsage": "", "grammar": []},
        "alarm": {"action": "alarm", "help": "module.help.alarm", "usage": "", "gmUsage": "", "grammar": []},
        "standdown": {
          "action": "standdown",
          "help": "module.help.standdown",
          "usage": "",
          "gmUsage": "",
          "grammar": []
        },
        "clues": {
          "action": "clues",
          "help": "module.help.clues",
          "usage": "[reset]",
          "gmUsage": "[reset]",
          "grammar": [{"kind": "words", "meanings": {"reset": {"reset": true}}}]
        },
        "busy": {
          "action": "busy",
          "help": "module.help.busy",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "pin": {
          "action": "pin",
          "help": "module.help.pin",
          "usage": "observed|hidden|undetected|unnoticed|off",
          "gmUsage": "observed|hidden|undetected|unnoticed|off",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {
                "observed": {"state": "observed"},
                "hidden": {"state": "hidden"},
                "undetected": {"state": "undetected"},
                "unnoticed": {"state": "unnoticed"},
                "off": {"state": "off"}
              }
            }
          ]
        },
        "patrol": {
          "action": "patrol",
          "help": "module.help.patrol",
          "usage": "[keep|add|put N|drop N|clear]",
          "gmUsage": "[keep|add|put N|drop N|clear]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "keep": {"do": "keep"},
                "add": {"do": "add"},
                "put": {"do": "put"},
                "drop": {"do": "drop"},
                "clear": {"do": "clear"}
              }
            },
            {"kind": "number", "arg": "point", "min": 0, "max": 999, "after": null}
          ]
        },
        "undo": {"action": "undo", "help": "module.help.undo", "usage": "", "gmUsage": "", "grammar": []}
      },
      "features": [
        "awareness-ioun-stone",
        "blind-senses",
        "blindsense",
        "boots-of-elvenkind",
        "cloak-of-elvenkind",
        "cloak-of-the-bat",
        "devils-sight",
        "echolocation",
        "enthrall",
        "ethereal-sight",
        "eyes-of-the-eagle",
        "faerie-fire",
        "feral-senses",
        "illumination",
        "light-sensitivity",
        "mask-of-the-wild",
        "naturally-stealthy",
        "pass-without-trace",
        "robe-of-eyes",
        "rod-of-alertness",
        "see-invisibility",
        "sentinel-shield",
        "shining-smite",
        "skulker",
        "snow-camouflage",
        "starry-wisp",
        "stone-camouflage",
        "sunlight-sensitivity",
        "sunlight-weakness",
        "supreme-sneak",
        "true-seeing",
        "two-heads",
        "umbral-sight",
        "underwater-camouflage",
        "wakeful",
        "web-sense"
      ],
      "senses": [
        "blindsight",
        "darkvision",
        "devils-sight",
        "ethereal-sight",
        "greater-darkvision",
        "low-light-vision",
        "scent",
        "see-invisibility",
        "tremorsense",
        "truesight"
      ],
      "browser": {
        "defaultFor": [],
        "offline": {
          "hide": {"check": "stealth", "deed": null, "told": "module.offline.hidden"},
          "search": {"check": "perception", "deed": "search", "told": "module.offline.searched"}
        },
        "deedsCountWith": ["sneak"],
        "noisyDeeds": ["attack", "spell"],
        "placeActions": ["noise", "throw", "turn", "look"],
        "unseenAttackConditions": ["invisible"],
        "unseenAttackFeatures": ["skulker", "supreme-sneak", "umbral-sight"],
        "cluesHaveRanks": false,
        "readsInitiative": false,
        "sneakingInitiative": null,
        "initiativeFixedOnceBegun": false,
        "checkDeeds": {},
        "cardDeeds": {},
        "quietActions": [],
        "sneakSigns": [],
        "sneakSignsEnteringCombat": [],
        "sneakSignsLeavingCombat": []
      }
    },
    "dnd5e-2024": {
      "actions": {
        "reveal": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "noise": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "spread": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "throw": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "turn": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "look": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "rouse": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "alarm": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "standdown": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "hide": {"gm": false, "needsTokens": true, "hides": true, "gmArgs": ["cover"]},
        "correct-total": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "search": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "point": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "surprise": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "sunlight": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clue": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "mark-door": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "arm": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clues": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "why": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "watchers": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "recheck": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "status": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "lines": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "overview": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "checklist": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "heat": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "gauge": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "busy": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "pin": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "patrol": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "tell-found": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "undo": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "set-back": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "ambient": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []}
      },
      "commands": {
        "hide": {
          "action": "hide",
          "help": "module.help.plainHide",
          "usage": "[from] [group] [rolled N]",
          "gmUsage": "[8|12|16] [from] [group] [rolled N]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            },
            {"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"},
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "from": {"from": "ask"},
                "still": {"still": true},
                "party": {"party": true},
                "group": {"group": true}
              }
            }
          ]
        },
        "reveal": {"action": "reveal", "help": "module.help.reveal", "usage": "", "gmUsage": "", "grammar": []},
        "throw": {"action": "throw", "help": "noise.help.throw", "usage": "", "gmUsage": "", "grammar": []},
        "search": {
          "action": "search",
          "help": "module.help.search",
          "usage": "[rolled N]",
          "gmUsage": "[rolled N]",
          "grammar": [{"kind": "number", "arg": "result", "min": 0, "max": 99, "after": "rolled"}]
        },
        "point": {"action": "point", "help": "module.help.point", "usage": "", "gmUsage": "", "grammar": []},
        "why": {"action": "why", "help": "module.help.why", "usage": "", "gmUsage": "", "grammar": []},
        "recheck": {"action": "recheck", "help": "module.help.recheck", "usage": "", "gmUsage": "", "grammar": []},
        "noise": {
          "action": "noise",
          "help": "noise.help.noise",
          "usage": "[speech|shout|thunder|1\u20261000] [here]",
          "gmUsage": "[speech|shout|thunder|1\u20261000] [here]",
          "grammar": [
            {"kind": "words", "meanings": {"speech": {"feet": 30}, "shout": {"feet": 120}, "thunder": {"feet": 300}}},
            {"kind": "number", "arg": "feet", "min": 1, "max": 1000, "after": null},
            {"kind": "words", "meanings": {"here": {"here": true}}}
          ]
        },
        "turn": {"action": "turn", "help": "sign.help.turn", "usage": "", "gmUsage": "", "grammar": []},
        "look": {"action": "look", "help": "sign.help.look", "usage": "", "gmUsage": "", "grammar": []},
        "rouse": {"action": "rouse", "help": "sign.help.rouse", "usage": "", "gmUsage": "", "grammar": []},
        "alarm": {"action": "alarm", "help": "module.help.alarm", "usage": "", "gmUsage": "", "grammar": []},
        "standdown": {
          "action": "standdown",
          "help": "module.help.standdown",
          "usage": "",
          "gmUsage": "",
          "grammar": []
        },
        "clues": {
          "action": "clues",
          "help": "module.help.clues",
          "usage": "[reset]",
          "gmUsage": "[reset]",
          "grammar": [{"kind": "words", "meanings": {"reset": {"reset": true}}}]
        },
        "busy": {
          "action": "busy",
          "help": "module.help.busy",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "pin": {
          "action": "pin",
          "help": "module.help.pin",
          "usage": "observed|hidden|undetected|unnoticed|off",
          "gmUsage": "observed|hidden|undetected|unnoticed|off",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {
                "observed": {"state": "observed"},
                "hidden": {"state": "hidden"},
                "undetected": {"state": "undetected"},
                "unnoticed": {"state": "unnoticed"},
                "off": {"state": "off"}
              }
            }
          ]
        },
        "patrol": {
          "action": "patrol",
          "help": "module.help.patrol",
          "usage": "[keep|add|put N|drop N|clear]",
          "gmUsage": "[keep|add|put N|drop N|clear]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "keep": {"do": "keep"},
                "add": {"do": "add"},
                "put": {"do": "put"},
                "drop": {"do": "drop"},
                "clear": {"do": "clear"}
              }
            },
            {"kind": "number", "arg": "point", "min": 0, "max": 999, "after": null}
          ]
        },
        "undo": {"action": "undo", "help": "module.help.undo", "usage": "", "gmUsage": "", "grammar": []}
      },
      "features": [
        "awareness-ioun-stone",
        "blind-senses",
        "blindsense",
        "boots-of-elvenkind",
        "cloak-of-elvenkind",
        "cloak-of-the-bat",
        "devils-sight",
        "echolocation",
        "enthrall",
        "ethereal-sight",
        "eyes-of-the-eagle",
        "faerie-fire",
        "feral-senses",
        "illumination",
        "light-sensitivity",
        "mask-of-the-wild",
        "naturally-stealthy",
        "pass-without-trace",
        "robe-of-eyes",
        "rod-of-alertness",
        "see-invisibility",
        "sentinel-shield",
        "shining-smite",
        "skulker",
        "snow-camouflage",
        "starry-wisp",
        "stone-camouflage",
        "sunlight-sensitivity",
        "sunlight-weakness",
        "supreme-sneak",
        "true-seeing",
        "two-heads",
        "umbral-sight",
        "underwater-camouflage",
        "wakeful",
        "web-sense"
      ],
      "senses": [
        "blindsight",
        "darkvision",
        "devils-sight",
        "ethereal-sight",
        "greater-darkvision",
        "low-light-vision",
        "scent",
        "see-invisibility",
        "tremorsense",
        "truesight"
      ],
      "browser": {
        "defaultFor": [],
        "offline": {
          "hide": {"check": "stealth", "deed": null, "told": "module.offline.hidden"},
          "search": {"check": "perception", "deed": "search", "told": "module.offline.searched"}
        },
        "deedsCountWith": ["sneak"],
        "noisyDeeds": ["attack", "spell"],
        "placeActions": ["noise", "throw", "turn", "look"],
        "unseenAttackConditions": ["invisible"],
        "unseenAttackFeatures": ["skulker", "supreme-sneak", "umbral-sight"],
        "cluesHaveRanks": false,
        "readsInitiative": false,
        "sneakingInitiative": null,
        "initiativeFixedOnceBegun": false,
        "checkDeeds": {},
        "cardDeeds": {},
        "quietActions": [],
        "sneakSigns": [],
        "sneakSignsEnteringCombat": [],
        "sneakSignsLeavingCombat": []
      }
    },
    "pf2e": {
      "actions": {
        "reveal": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "noise": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "spread": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "throw": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "turn": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "look": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "rouse": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "alarm": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "standdown": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "expose": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "hide": {"gm": false, "needsTokens": true, "hides": true, "gmArgs": ["cover"]},
        "cover": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "sneak": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "step": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "divert": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "roll-initiative": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "roll-in-secret": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "pass": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "start": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "search": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": ["feet"]},
        "flat": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "speak": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "acted": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "perception": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "point": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "quiet-allies": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "clue": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "mark-door": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "arm": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "clues": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "why": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "watchers": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "recheck": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "status": {"gm": false, "needsTokens": false, "hides": false, "gmArgs": []},
        "lines": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "overview": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "checklist": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "heat": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "gauge": {"gm": false, "needsTokens": true, "hides": false, "gmArgs": []},
        "busy": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "pin": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "patrol": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "tell-found": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "undo": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []},
        "set-back": {"gm": true, "needsTokens": true, "hides": false, "gmArgs": []},
        "ambient": {"gm": true, "needsTokens": false, "hides": false, "gmArgs": []}
      },
      "commands": {
        "hide": {
          "action": "hide",
          "help": "pf2e.help.hide",
          "usage": "",
          "gmUsage": "[8|12|16] [party]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "8": {"cover": 8},
                "12": {"cover": 12},
                "16": {"cover": 16},
                "party": {"party": true},
                "from": {"from": "ask"},
                "still": {"still": true}
              }
            }
          ]
        },
        "reveal": {"action": "reveal", "help": "module.help.reveal", "usage": "", "gmUsage": "", "grammar": []},
        "throw": {"action": "throw", "help": "noise.help.throw", "usage": "", "gmUsage": "", "grammar": []},
        "cover": {"action": "cover", "help": "module.help.cover", "usage": "", "gmUsage": "", "grammar": []},
        "sneak": {"action": "sneak", "help": "module.help.sneak", "usage": "", "gmUsage": "", "grammar": []},
        "divert": {
          "action": "divert",
          "help": "pf2e.help.divert",
          "usage": "[words|gesture|trick]",
          "gmUsage": "[words|gesture|trick]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "words": {"variant": "distracting-words"},
                "gesture": {"variant": "gesture"},
                "trick": {"variant": "trick"}
              }
            }
          ]
        },
        "seek": {
          "action": "search",
          "help": "module.help.seek",
          "usage": "",
          "gmUsage": "[FEET]",
          "grammar": [{"kind": "number", "arg": "feet", "min": 1, "max": 999, "after": null}]
        },
        "speak": {"action": "speak", "help": "module.help.speak", "usage": "", "gmUsage": "", "grammar": []},
        "perception": {
          "action": "perception",
          "help": "module.help.perception",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "point": {"action": "point", "help": "pf2e.help.point", "usage": "", "gmUsage": "", "grammar": []},
        "why": {"action": "why", "help": "module.help.why", "usage": "", "gmUsage": "", "grammar": []},
        "recheck": {"action": "recheck", "help": "module.help.recheck", "usage": "", "gmUsage": "", "grammar": []},
        "noise": {
          "action": "noise",
          "help": "noise.help.noise",
          "usage": "[speech|shout|thunder|1\u20261000] [here]",
          "gmUsage": "[speech|shout|thunder|1\u20261000] [here]",
          "grammar": [
            {"kind": "words", "meanings": {"speech": {"feet": 30}, "shout": {"feet": 120}, "thunder": {"feet": 300}}},
            {"kind": "number", "arg": "feet", "min": 1, "max": 1000, "after": null},
            {"kind": "words", "meanings": {"here": {"here": true}}}
          ]
        },
        "turn": {"action": "turn", "help": "sign.help.turn", "usage": "", "gmUsage": "", "grammar": []},
        "look": {"action": "look", "help": "sign.help.look", "usage": "", "gmUsage": "", "grammar": []},
        "rouse": {"action": "rouse", "help": "sign.help.rouse", "usage": "", "gmUsage": "", "grammar": []},
        "alarm": {"action": "alarm", "help": "module.help.alarm", "usage": "", "gmUsage": "", "grammar": []},
        "standdown": {"action": "standdown", "help": "pf2e.help.standdown", "usage": "", "gmUsage": "", "grammar": []},
        "clues": {
          "action": "clues",
          "help": "module.help.clues",
          "usage": "[reset]",
          "gmUsage": "[reset]",
          "grammar": [{"kind": "words", "meanings": {"reset": {"reset": true}}}]
        },
        "busy": {
          "action": "busy",
          "help": "module.help.busy",
          "usage": "[on|off]",
          "gmUsage": "[on|off]",
          "grammar": [{"kind": "words", "meanings": {"on": {"on": true}, "off": {"on": false}}}]
        },
        "pin": {
          "action": "pin",
          "help": "module.help.pin",
          "usage": "observed|hidden|undetected|unnoticed|off",
          "gmUsage": "observed|hidden|undetected|unnoticed|off",
          "grammar": [
            {
              "kind": "choice",
              "meanings": {
                "observed": {"state": "observed"},
                "hidden": {"state": "hidden"},
                "undetected": {"state": "undetected"},
                "unnoticed": {"state": "unnoticed"},
                "off": {"state": "off"}
              }
            }
          ]
        },
        "patrol": {
          "action": "patrol",
          "help": "module.help.patrol",
          "usage": "[keep|add|put N|drop N|clear]",
          "gmUsage": "[keep|add|put N|drop N|clear]",
          "grammar": [
            {
              "kind": "words",
              "meanings": {
                "keep": {"do": "keep"},
                "add": {"do": "add"},
                "put": {"do": "put"},
                "drop": {"do": "drop"},
                "clear": {"do": "clear"}
              }
            },
            {"kind": "number", "arg": "point", "min": 0, "max": 999, "after": null}
          ]
        },
        "undo": {"action": "undo", "help": "module.help.undo", "usage": "", "gmUsage": "", "grammar": []}
      },
      "features": [
        "blind-fight",
        "camouflage",
        "ceaseless-shadows",
        "construct",
        "deny-advantage",
        "distracting-shadows",
        "foil-senses",
        "follow-the-expert",
        "keen-eyes",
        "legendary-sneak",
        "light-blindness",
        "mindless",
        "quiet-allies",
        "sneak-savant",
        "swift-sneak",
        "terrain-stalker:rubble",
        "terrain-stalker:snow",
        "terrain-stalker:underbrush",
        "trap-finder",
        "vanish-into-the-land",
        "very-sneaky",
        "very-very-sneaky"
      ],
      "senses": [
        "blindsight",
        "darkvision",
        "echolocation",
        "ethereal-sight",
        "greater-darkvision",
        "infrared-vision",
        "lifesense",
        "low-light-vision",
        "scent",
        "see-invisibility",
        "thoughtsense",
        "tremorsense",
        "truesight",
        "wavesense"
      ],
      "browser": {
        "defaultFor": ["pf2e"],
        "offline": {
          "hide": {"check": "stealth", "deed": null, "told": "module.offline.hidden"},
          "sneak": {"check": "stealth", "deed": "sneak", "told": "pf2e.offline.sneaked"},
          "search": {"check": "perception", "deed": "search", "told": "module.offline.searched"}
        },
        "deedsCountWith": ["sneak"],
        "noisyDeeds": ["attack", "spell"],
        "placeActions": ["noise", "throw", "turn", "look"],
        "unseenAttackConditions": ["invisible"],
        "unseenAttackFeatures": [],
        "cluesHaveRanks": true,
        "readsInitiative": true,
        "sneakingInitiative": "stealth",
        "initiativeFixedOnceBegun": true,
        "checkDeeds": {
          "hide": "hide",
          "avoid-notice": "hide",
          "sneak": "sneak",
          "create-a-diversion": "divert",
          "seek": "search"
        },
        "cardDeeds": {"point-out": "point"},
        "quietActions": ["take-cover", "step", "recall-knowledge", "delay"],
        "sneakSigns": ["avoid-notice", "follows-stealth", "stealth-initiative", "invisible-npc", "legendary-sneak"],
        "sneakSignsEnteringCombat": ["invisible-npc"],
        "sneakSignsLeavingCombat": ["avoid-notice", "follows-stealth", "legendary-sneak"]
      }
    }
  }
};
