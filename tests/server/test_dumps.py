from pathlib import Path

from capicua.dumps import outdated


def test_the_latest_six_dumps_stay_and_the_last_of_each_of_seven_days_with_play():
    saturdays = [f"2030-{month:02}-05" for month in range(1, 10)]
    dumps = [Path(f"{day}-{hour}0000.000Z-regular.dump") for day in saturdays for hour in range(10, 20)]

    kept = [path.name[5:13] for path in dumps if path not in outdated(dumps)]

    assert kept == [f"0{month}-05-19" for month in range(3, 9)] + [f"09-05-{hour}" for hour in range(14, 20)]
