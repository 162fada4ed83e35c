import type { Scene } from '../../../schemas/generated/scenes/scenes.js';

interface SceneKind {
  label: string;
  role: Scene['sceneRole'];
  /** What analyses it in a reconstruction. */
  skill?: string;
  deepDive?: string;
  /** The types of scene that it can be a part of. */
  partOf?: string[];
}

const LAUNCHES = ['cold_start', 'warm_start', 'hot_start'];

const launch = { role: 'action', skill: 'startup_detail', deepDive: 'startup_analysis' } as const;
const scroll = { role: 'action', skill: 'scrolling_analysis', deepDive: 'scrolling_analysis' } as const;
const press = {
  role: 'action',
  skill: 'click_response_analysis',
  deepDive: 'click_response_analysis',
} as const;
const move = { role: 'action', skill: 'navigation_analysis' } as const;
const state = { role: 'context', skill: 'device_state_snapshot' } as const;
const marker = { role: 'marker' } as const;

export const SCENE_TYPES: ReadonlyMap<string, SceneKind> = new Map(
  Object.entries<SceneKind>({
    cold_start: { label: 'Cold start', ...launch },
    warm_start: { label: 'Warm start', ...launch },
    hot_start: { label: 'Hot start', ...launch },
    scroll: { label: 'Scroll', ...scroll },
    inertial_scroll: { label: 'Fling', ...scroll, partOf: ['scroll'] },
    tap: { label: 'Tap', ...press },
    long_press: { label: 'Long press', ...press },
    screen_unlock: { label: 'Unlock', ...press },
    navigation: { label: 'Screen change', ...move },
    back_key: { label: 'Back', ...move },
    home_key: { label: 'Home', ...move },
    recents_key: { label: 'Recents', ...move },
    window_transition: { label: 'Window transition', ...move },
    anr: { label: 'ANR', role: 'action', skill: 'anr_analysis' },
    jank_region: {
      label: 'Jank',
      role: 'action',
      skill: scroll.skill,
      partOf: ['scroll', 'inertial_scroll'],
    },
    idle: { label: 'Idle', ...state, deepDive: state.skill },
    screen_on: { label: 'Screen on', ...state },
    screen_off: { label: 'Screen off', ...state },
    screen_sleep: { label: 'Screen dozing', ...state },
    scroll_start: { label: 'Scroll begins', ...marker, partOf: ['scroll'] },
    app_switch: { label: 'App switch', ...marker, partOf: LAUNCHES },
    app_foreground: { label: 'App in front', ...marker, partOf: LAUNCHES },
    home_screen: { label: 'Home screen', ...marker },
    notification: { label: 'Notifications', ...marker },
    split_screen: { label: 'Split screen', ...marker },
    pip: { label: 'Picture in picture', ...marker },
    ime_show: { label: 'Keyboard shown', ...marker },
    ime_hide: { label: 'Keyboard hidden', ...marker },
  }),
);
