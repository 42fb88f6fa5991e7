// Taking things away from the page: a picture, or a link.

const CONFIRMATION_MS = 2000;

export function downloadSvg(svg, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), CONFIRMATION_MS);
}

/** False if the browser refuses. */
export async function copyLink(link, button) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    return false;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), CONFIRMATION_MS);
  return true;
}
