/** Evaluates to a function that lists the controls that something covers and the text that something cuts off. */
() => {
  const faults = [];
  const dialog = document.querySelector("dialog:modal");
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(".visually-hidden, [inert]") &&
    (!dialog || dialog.contains(element));
  const nameOf = (element) => element.outerHTML.replace(/\s+/g, " ").slice(0, 110);

  const scrolled = [...document.querySelectorAll("*")].map((box) => [box, box.scrollLeft, box.scrollTop]);

  // Text first, since scrolling a control into view would also scroll a box that only cuts it off.
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement, data } = texts.currentNode;
    if (!data.trim() || parentElement.closest("textarea, select") || !isShown(parentElement)) continue;
    // A long name that a person typed may be shortened, if an ellipsis shows it.
    if (parentElement.matches("bdi") && getComputedStyle(parentElement).textOverflow === "ellipsis") continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    const text = range.getBoundingClientRect();
    // A line of text is taller than its letters.
    const slack = Math.min(text.height, ...[...range.getClientRects()].map(({ height }) => height)) / 4;
    let [scrollsAcross, scrollsDown] = [false, false];
    for (let box = parentElement; box && box !== document.documentElement; box = box.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(box);
      if (["inline", "contents"].includes(display) && box.tagName !== "svg") continue;
      scrollsAcross ||= ["auto", "scroll"].includes(overflowX);
      scrollsDown ||= ["auto", "scroll"].includes(overflowY);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const across =
        !scrollsAcross && overflowX !== "visible" && (text.left < left - 1 || text.right > right + 1);
      const down =
        !scrollsDown && overflowY !== "visible" && (text.top < top - slack || text.bottom > bottom + slack);
      if (across || down) faults.push(`“${data.trim().slice(0, 40)}” is cut off by ${nameOf(box)}`);
    }
  }

  for (const control of document.querySelectorAll("a, button, input, select, textarea, summary")) {
    if (!isShown(control) || getComputedStyle(control).pointerEvents === "none") continue;
    control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const [{ left, top, width, height }] = control.getClientRects();
    const own = control.closest("label") ?? control;
    for (const [across, down] of [
      [0.5, 0.5],
      [0.2, 0.5],
      [0.8, 0.5],
      [0.5, 0.2],
      [0.5, 0.8],
    ]) {
      const found = document.elementFromPoint(left + across * width, top + down * height);
      if (own.contains(found) || (!found && height > innerHeight)) continue;
      faults.push(`${nameOf(control)} is ${found ? `covered by ${nameOf(found)}` : "off the screen"}`);
      break;
    }
  }
  for (const [box, left, top] of scrolled) box.scrollTo({ left, top, behavior: "instant" });

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  return faults;
};
