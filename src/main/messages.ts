// What the launcher, the shell and the core say to each other.
export const APP_ORIGIN = "app://counterfoil";

/** Names the Node that runs the core in a checkout. An installer ships its own. */
export const NODE_VARIABLE = "COUNTERFOIL_NODE";

/** On the shell's standard output once the user has a window, be it its own or that of an earlier instance. */
export const WINDOW_SHOWN = "Counterfoil is open.";
