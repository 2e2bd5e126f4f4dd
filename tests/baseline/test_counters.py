from pathlib import Path

HERE = Path(__file__).parent


def test_every_solver_does_the_work_that_the_baseline_records(gridbench):
    gridbench("bench", "--experiment", HERE / "experiment.json", "-o", "now.json")
    done = gridbench("compare", HERE / "counters.json", "now.json", "--ignore-times", "--strict", status=None)
    assert (
        done.returncode == 0
    ), f"{done.stdout}{done.stderr}\nIf this change is meant, accept it: ./run baseline"
