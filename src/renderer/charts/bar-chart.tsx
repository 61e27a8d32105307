import { BarController, BarElement, CategoryScale, Chart, LinearScale, Tooltip } from "chart.js";
import { useEffect, useRef } from "react";
import { useIsSystemDark } from "../app/theme.ts";
import { formatMoney, formatNumber } from "../i18n/format.ts";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

export interface Bar {
  label: string;
  amount: string;
}

/** A canvas knows nothing of CSS, so the theme's colours are read from properties set on it. */
function draw(canvas: HTMLCanvasElement, bars: Bar[], currency: string | null): Chart {
  const style = getComputedStyle(canvas);
  const ticks = { color: style.color, font: { family: style.fontFamily, size: 12 } };
  return new Chart(canvas, {
    type: "bar",
    data: {
      labels: bars.map(({ label }) => label),
      datasets: [
        {
          data: bars.map(({ amount }) => Number(amount)),
          backgroundColor: style.accentColor,
          borderRadius: 4,
          maxBarThickness: 56,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      scales: {
        x: { grid: { display: false }, border: { color: style.borderColor }, ticks: { ...ticks, maxRotation: 0 } },
        y: {
          grid: { color: style.borderColor },
          border: { display: false },
          ticks: { ...ticks, maxTicksLimit: 5, callback: (value) => formatNumber(value) },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: { label: ({ dataIndex }) => formatMoney(bars[dataIndex]?.amount ?? "", currency) },
        },
      },
    },
  });
}

export function BarChart({ bars, currency }: { bars: Bar[]; currency: string | null }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isDark = useIsSystemDark();
  useEffect(() => {
    const chart = canvas.current && draw(canvas.current, bars, currency);
    return () => chart?.destroy();
  });
  const inWords = bars.map(({ label, amount }) => `${label}: ${formatMoney(amount, currency)}`).join("; ");
  return (
    <div className="bar-chart">
      <canvas key={String(isDark)} ref={canvas} role="img" aria-label={inWords} />
    </div>
  );
}
