/**
 * @file The bridge's messages to a phone, as `messages.py` makes them.
 * @typedef {"toggle" | "button" | "slider" | "dial" | "selector" | "keypad"} ControlType
 * @typedef {{ id: string, state: string, actions: Record<string, string>, type: ControlType, name: string }} Control
 * @typedef {{ text: string, cursor: number, refused: boolean, place: number | null, yours: boolean }} Initials
 * @typedef {{
 *   phase: string, paused: boolean, number: number, on_duty: boolean, ship: string, mission: number, score: number,
 *   hull: number, full_hull: number, warning: boolean, crew_needed: number, can_add_robot: boolean,
 *   left_s: number | null, initials: Initials | null,
 * }} Scene
 */
export {};
