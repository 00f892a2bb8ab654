export function registerSetup() {}
