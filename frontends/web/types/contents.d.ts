// What `build-site` writes about the site that it has built.

export const version: string;
export const shell: string[];
export const weights: string[];
