import path from 'node:path';
import { fromProbes, fromVariables, type Identity, modeOf } from '../../env/identify.ts';
import { cacheForShell, readCachedIde, writeCacheFile } from '../../io/env-cache.ts';
import { probes } from '../../io/probes.ts';
import type { CommonArgs, Outcome } from '../outcome.ts';

interface Args extends CommonArgs {
  short?: boolean;
  shell?: boolean;
  refresh?: boolean;
  cacheFile?: string;
}

function probeAndCache(): Identity {
  const identity = fromProbes(process.env, probes);
  cacheForShell(identity.ide);
  return identity;
}

export function run({ cwd = '.', short, shell, refresh, cacheFile }: Args): Outcome {
  const file = cacheFile && path.resolve(cwd, cacheFile);
  if (refresh) cacheForShell();
  const { ide, evidence } =
    fromVariables(process.env, probes) ?? (refresh ? undefined : readCachedIde(file)) ?? probeAndCache();
  if (file) writeCacheFile(file, ide);

  const mode = modeOf(ide);
  const variables = {
    DETECTED_IDE: ide,
    APPROVAL_REQUIRED: mode.approvalRequired,
    BATCH_COMMANDS: mode.batchCommands,
    USE_IDE_TOOLS: mode.useIdeTools,
  };
  // Every value is a known id or a boolean, so plain quotes are enough.
  const assignments = Object.entries(variables).map(([name, value]) => `${name}='${value}'`);
  const line = `IDE: ${ide} | Use IDE Tools: ${mode.useIdeTools} | Batch: ${mode.batchCommands} | Approval: ${mode.approvalRequired}`;
  return { json: { ide, ...mode, evidence }, text: () => (shell ? assignments : [short ? ide : line]) };
}
