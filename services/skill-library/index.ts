export type SkillLibrary = object;

export const createSkillLibrary = (_dependencies: object): SkillLibrary => ({});
