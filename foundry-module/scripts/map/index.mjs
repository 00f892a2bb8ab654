export function registerMap() {}
