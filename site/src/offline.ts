// The service worker. It saves one whole deployment, and a newer one takes over only when no page
// of the old is open, so the two never mix.
import { clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

declare const SITE_FILES: { url: string; revision: string }[];

precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/.*/] });
clientsClaim();
