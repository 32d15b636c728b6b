export const stillPreferred = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
