"""Finds and presses the parts of a panel."""

CLIPPED = """panel => {
    const {left, right} = panel.getBoundingClientRect();
    return [...panel.querySelectorAll("button, input, p, pre, table, [role=img]")]
        .filter(part => part.getBoundingClientRect().right > right
            || part.getBoundingClientRect().left < left)
        .map(part => part.outerHTML.slice(0, 200));
}"""


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True)


def press(panel, *names):
    for name in names:
        button(panel, name).click()


def tape(panel):
    return panel.get_by_role("status")
