import { phrase } from '../../preload/contract/strings.ts';
import type { Phrase } from '../../preload/contract/strings.ts';
import type { Caution, Refusal } from './merge/merge.ts';

const MAX_QUOTED = 80;

export function explainRefusal({ reason, line }: Refusal): Phrase {
  const quoted = line.trim().slice(0, MAX_QUOTED);
  return phrase(`merge.${reason}`, { near: quoted && ` (${quoted})` });
}

export function explainCaution({ kind, line }: Caution): Phrase {
  return phrase(`block.${kind}`, { line: line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line });
}
