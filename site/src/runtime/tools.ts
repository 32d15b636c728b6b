// The views that no essay has. See views.ts.
import "./common";

export { default as activity } from "../figures/activity";
export { default as check } from "../figures/check";
export { default as classroom } from "../figures/classroom";
export { default as live } from "../figures/live";
export { default as simulator } from "../figures/simulator";
