import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "src/renderer",
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../../dist/renderer",
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // The page loads from this computer, so sizes matter less than the time that measuring them adds to an install.
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    // All that the first screen needs comes as one file, which also keeps style sheets in the order of their imports.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "desk", tags: ["$initial"] }] } } },
  },
});
