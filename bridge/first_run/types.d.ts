/** `State` in messages.py. */
interface FirstRun {
  version: string;
  isReady: boolean;
  compiled: number | null;
  module: { folder: string; condition: string; version: string; isUnused: boolean } | null;
  login: { stage: string; url: string; user: string; certificate: string; trouble: Line | null } | null;
  pairingWords: string | null;
  paired: string[];
  linked: { title: string; version: string; age: string | null }[];
  trouble: Line | null;
  needsUpdate: boolean;
  isSetUp: boolean;
}
