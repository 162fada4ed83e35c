import type { Pages } from '../kit/pages.js';
import { alertPage } from './alert.js';
import { alertList } from './alerts.js';
import { buildPage } from './build.js';
import { buildList } from './builds.js';
import { decisionForms } from './decisions.js';
import { gatePage } from './gate.js';
import { gateList } from './gates.js';
import { homePage } from './home.js';
import { trendPage } from './trend.js';
import { samplePages } from './welcome.js';

type HistoryPages = Pages<'alerts' | 'builds' | 'config' | 'gates' | 'sampleHistory'>;

const PAGES: HistoryPages[] = [
  homePage,
  samplePages,
  trendPage,
  alertList,
  alertPage,
  decisionForms,
  buildList,
  buildPage,
  gateList,
  gatePage,
];

export const historyPages: HistoryPages = (app, { alerts, builds, config, gates, sampleHistory }) => {
  for (const pages of PAGES) app.register(pages, { alerts, builds, config, gates, sampleHistory });
};
