import { analyzeProject } from '../analyze/index.ts';
import type { Analysis } from '../analyze/types.ts';
import { sharedItems } from '../catalog/catalog.ts';
import { attempt, type Diagnostic, note } from '../errors.ts';
import { readLedger } from '../install/ledger.ts';
import { planInstalls } from '../install/plan-installs.ts';
import { projectReferences } from '../render/references.ts';
import { loadTemplates } from '../render/templates.ts';
import { overlay } from '../repo/overlay.ts';
import { uniqueBy } from '../util.ts';
import { NEUTRAL } from '../vendors/index.ts';
import { chainWarnings, ignoredOutputs, leftBehindBlocks, loadingAdvice } from './advice.ts';
import { type Change, contentsAfter, refuseReadOnly } from './change.ts';
import { type Materials, planContextFile } from './context-file.ts';
import { workspaceIndexChange, workspaceIndexView } from './index-file.ts';
import { Outlook } from './outlook.ts';
import { chooseTargets } from './targets.ts';
import type { Plan, Request } from './types.ts';
import { planWorkspaces } from './workspaces.ts';

export function finishPlan(changes: Change[], sink: Diagnostic[]): Plan {
  attempt(sink, 'error', () => refuseReadOnly(changes));
  return { changes, diagnostics: uniqueBy(sink, ({ file, line, message }) => `${file}:${line}:${message}`) };
}

/**
 * Decides everything that `aiwg regenerate` writes, and touches nothing. A caller that only asks whether anything
 * would change may pass its analysis: where nothing does, the repository after the run is the one before it.
 */
export function planRegenerate(request: Request, analyzed?: Analysis): Plan {
  const { repo, config, selection, force = false } = request;
  const sink: Diagnostic[] = [];
  if (selection.origin === 'default') {
    const message = `no assistant was detected, so the block goes to ${NEUTRAL.homes[0].path}, which most of them read`;
    sink.push(note({ rule: 'no-vendor', message, fix: 'Name yours with --vendor.' }));
  }

  const items = sharedItems(repo, config, request.sources, sink);
  const installs = planInstalls(
    {
      repo,
      items: items.filter(({ origin }) => origin !== 'builtin' || config.builtins === 'install'),
      ledger: readLedger(repo),
      selected: selection.vendors,
      coversAll: selection.origin !== 'flag' && selection.origin !== 'config',
      keepsOrphans: sink.some(({ rule }) => ['unreadable', 'limit', 'skipped-link'].includes(rule)),
      force,
    },
    sink,
  );
  const installed = overlay(repo, contentsAfter(installs.changes));

  const targets = chooseTargets(request, installed, sink);
  const outlook = new Outlook(installed, config, targets);
  const analysis = analyzed ?? analyzeProject(outlook.repo, config);
  sink.push(...analysis.diagnostics);
  // Blocks rendered from partial facts would only add false findings to the true one.
  if (analysis.diagnostics.some(({ severity }) => severity === 'error')) return finishPlan([], sink);

  const references = projectReferences(outlook.repo, config, analysis.facts.docs, sink);
  const materials: Materials = {
    request,
    outlook,
    analysis,
    items,
    ledger: installs.ledger,
    references,
    render: loadTemplates(repo, sink),
  };
  const blocks = targets.flatMap(
    (target) => attempt(sink, 'error', () => planContextFile(target, materials, sink)) ?? [],
  );
  const nested = planWorkspaces(targets, materials, sink).filter(
    ({ path }) => !blocks.some((block) => block.path === path),
  );

  const allWorkspaces = workspaceIndexView(analysis.facts, config);
  const workspaceIndex = attempt(sink, 'error', () =>
    workspaceIndexChange(request, allWorkspaces && materials.render('index', allWorkspaces), sink),
  );

  const changes = [...installs.changes, ...blocks, ...(workspaceIndex ?? []), ...nested];
  sink.push(
    ...loadingAdvice(request, outlook, targets),
    ...chainWarnings(repo, [...selection.vendors, ...outlook.active], changes, nested),
    ...leftBehindBlocks(request, outlook, targets),
    ...ignoredOutputs(repo, changes),
  );
  return finishPlan(changes, sink);
}
