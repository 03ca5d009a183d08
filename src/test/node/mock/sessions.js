/** The live HTTP sessions, by id. */
export const sessions = new Map();
