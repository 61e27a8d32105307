export const LIST_KEYS = {
  down: "ArrowDown",
  up: "ArrowUp",
  open: "Enter",
  select: "Space",
  selectAll: "$mod+a",
  trash: "Delete",
};
