import { constants, getPriority, setPriority } from "node:os";

/** Lowers a process's priority, by default this one's. One that is lower already stays so: only root may raise it. */
export function giveWay(pid = 0): void {
  setPriority(pid, Math.max(getPriority(pid), constants.priority.PRIORITY_BELOW_NORMAL));
}
