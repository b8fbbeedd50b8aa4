"""What the panels do when the kernel or the page goes away in mid-game."""

from playwright.sync_api import expect

from tests.browser.panel import button, press, tape

RESTART = "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"


def test_both_games_survive_a_restart_and_then_a_reload(lab):
    notebook = lab.new(
        "from enigma_widgets import play",
        'play("mastermind", code="2718")',
        'play("bletchley", seed=1)',
    )
    page = notebook.page
    mastermind, bletchley = page.locator(".ew-mastermind"), page.locator(".ew-bletchley")

    def run_all_and_carry_on():
        notebook.run_all()
        for panel in (mastermind, bletchley):
            press(panel, "Carry on")
            expect(tape(panel)).to_contain_text("Carrying on")
        expect(button(mastermind, "7 in the code: crossed out")).to_be_visible()
        expect(bletchley.get_by_role("button", pressed=True)).to_have_count(1)

    notebook.run_all()
    press(mastermind, "Start", "7 in the code: no note")
    page.keyboard.type("1738\n")
    press(bletchley, "Cross out Circle 2", "Ask A")
    expect(tape(bletchley)).to_contain_text("A says")

    page.evaluate(RESTART)
    for panel in (mastermind, bletchley):
        expect(tape(panel)).to_contain_text("Python has been restarted")
        expect(tape(panel)).to_contain_text("Your game is saved")
    press(bletchley, "Ask B")
    notebook.wait_until_ready()
    run_all_and_carry_on()
    press(bletchley, "Ask C")
    expect(tape(bletchley)).to_contain_text("C says")

    page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page with unsaved changes?"
    page.reload()
    notebook.wait_until_ready()
    run_all_and_carry_on()
    expect(bletchley.get_by_role("button", name="Show this lookup")).to_have_count(2)
    press(mastermind, *"2718", "Enter")
    expect(tape(mastermind)).to_contain_text("You won in 2 guesses")
    assert [*notebook.errors(), *notebook.script_errors] == []
    notebook.close()
