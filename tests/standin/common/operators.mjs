// foundry.data.operators (v14): values that delete or replace a key, and their form on the wire.
import { isPlainObject } from "./utils.mjs";

export const OPERATOR_VALUE = Symbol("DataFieldOperatorValue");
export const OPERATOR_IDENTIFIER = "__$OPERATOR$__";

export class DataFieldOperator {
  constructor(value) {
    this[OPERATOR_VALUE] = value;
  }

  static create(value) {
    return new this(value);
  }

  static get(value) {
    return value instanceof DataFieldOperator ? value[OPERATOR_VALUE] : value;
  }

  toJSON() {
    return { [OPERATOR_IDENTIFIER]: this.constructor.name, value: this[OPERATOR_VALUE] };
  }
}

export class ForcedDeletion extends DataFieldOperator {}

export class ForcedReplacement extends DataFieldOperator {
  static create(value) {
    return new Proxy(new this(value), { get: (target, key) => key in target ? target[key] : value?.[key] });
  }
}

export function reconstructOperator(data) {
  return { ForcedDeletion, ForcedReplacement }[data[OPERATOR_IDENTIFIER]].create(data.value);
}

export function reviveOperators(value) {
  if (Array.isArray(value)) return value.map(reviveOperators);
  if (!isPlainObject(value)) return value;
  if (OPERATOR_IDENTIFIER in value) return reconstructOperator(value);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, reviveOperators(inner)]));
}
