import { spawnSync } from "node:child_process";

/** Runs the command that follows it in a network of its own, with loopback alone. Multicast stays within it too. */
export const IN_NAMESPACE = [
  "--net",
  "--map-root-user",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo && exec "$@"',
  "sh",
];

export const hasNamespaces = () => spawnSync("unshare", [...IN_NAMESPACE, "true"]).status === 0;
