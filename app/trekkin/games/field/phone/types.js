// What the kiosk tells the field's pages. `rules/view.py` and `messages.py` say what each key means.

/** @typedef {"red" | "blu"} Team */
/** @typedef {"domination" | "sectorControl" | "bombDefusal"} Mode */
/** @typedef {"capturePoint" | "bombSite" | "pyroArtillery" | "spare"} Role */
/** @typedef {"stopped" | "running" | "paused" | "over"} Phase */
/** @typedef {"idle" | "armed" | "defused" | "exploded"} Bomb */
/** @typedef {{ node: string, name: string, x: number, y: number, role: Role, online: boolean }} Site */
/**
 * @typedef {object} Progress
 * @property {Team | null} owner
 * @property {Team | null} former_owner
 * @property {Team | null} holding
 * @property {number} red
 * @property {number} blu
 * @property {Bomb | null} bomb
 * @property {number | null} fuse_left_s
 * @property {number} shots
 */
/** @typedef {Site & Progress} PointView */
/** @typedef {Site & Partial<Progress> & { pressed?: boolean }} Marked Whatever can stand on a map. */
/** @typedef {{ score: number, held_s: number, points: number }} TeamView */
/**
 * @typedef {object} FieldView
 * @property {Phase} phase
 * @property {Mode} mode
 * @property {PointView[]} points
 * @property {TeamView} red
 * @property {TeamView} blu
 * @property {number} elapsed_s
 * @property {number} time_limit_s
 * @property {number} capture_s
 * @property {number} target_s
 * @property {number} fuse_s
 * @property {Team} attackers
 * @property {"referee" | "kiosk" | "outage" | null} paused_by
 * @property {string | null} ending
 * @property {Team | null} winner
 * @property {string} game
 * @property {boolean} demo
 * @property {boolean} revised
 * @property {string[]} awaited
 * @property {boolean} unreadable
 */
/** @typedef {{ status: "waiting" | "adopted", name: string, code?: string, phase: Phase, leds: string, winner: Team | null }} NodeState */
/**
 * @typedef {object} Summary
 * @property {string} game
 * @property {number} started
 * @property {Mode} mode
 * @property {Phase} phase
 * @property {number} red
 * @property {number} blu
 * @property {Team | null} winner
 * @property {boolean} revised
 * @property {string[]} awaited
 */
/**
 * @typedef {object} NodeDetails
 * @property {string} suggested_name
 * @property {string} code
 * @property {number} channel
 * @property {string} hardware
 * @property {string} link
 * @property {string} address
 * @property {number | null} battery
 * @property {number | null} signal
 * @property {number | null} silent_min
 * @property {boolean} pressed
 */
/** @typedef {Site & NodeDetails} NodeReport */
/** @typedef {"time_limit_s" | "capture_s" | "target_s" | "pay_every_s" | "fuse_s"} Duration */
/**
 * @typedef {object} Briefing
 * @property {FieldView} view
 * @property {Summary | null} last_game
 * @property {Record<Mode, Role[]>} point_roles
 * @property {Record<Duration, number>} defaults
 * @property {NodeReport[]} nodes
 * @property {NodeReport[]} waiting
 */

export {};
