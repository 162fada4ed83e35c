import { tracksOf } from '../analysis/index.js';
import type { RunHandler } from '../runs/index.js';
import type { Dependencies, ReconstructionInput } from './reconstructions.js';
import type { Storyteller } from './story.js';

export const reconstructionJob =
  (_dependencies: Pick<Dependencies, 'providers'>, storyteller: Storyteller): RunHandler =>
  async (context) => {
    const input = context.run.input as ReconstructionInput;
    const { report } = await storyteller.tell(context, { ...input, purpose: 'reconstruct' });
    const { summary, displayedScenes, insights, totalDurationMs, partialReport } = report;
    if (displayedScenes.length > 0) {
      const { tracks, scenes } = tracksOf(displayedScenes);
      await context.emit('scene_reconstruction_completed', {
        narrative: summary,
        confidence: displayedScenes.reduce((sum, scene) => sum + scene.confidenceScore, 0) / scenes.length,
        executionTimeMs: totalDurationMs,
        scenes,
        trackEvents: tracks,
        findings: insights.map(({ title, body, severity, relatedDisplayedSceneIds: [id] }) => ({
          ...{ id, severity, title, description: body },
        })),
      });
    }
    return partialReport ? 'partial' : 'completed';
  };
