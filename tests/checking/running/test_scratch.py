"""The folder in which an answer runs."""

from concurrent.futures import ThreadPoolExecutor

from enigma_widgets.checking.running.scratch import scratch_folder


def test_a_full_path_leads_to_the_scratch_file_only_in_the_thread_that_checks(tmp_path):
    """The grader words one student's feedback while other threads read the real files."""
    real = tmp_path / "table.in"
    real.write_text("real")
    with scratch_folder({"table.in": "scratch"}, home=tmp_path), ThreadPoolExecutor() as pool:
        assert (real.read_text(), pool.submit(real.read_text).result()) == ("scratch", "real")
