import time

from tests.server.client import Client


def test_wrong_codes_are_counted_across_the_web_processes(site):
    # The system chooses the process for each connection, and the count starts again each minute. So addresses are
    # tried until one has met both processes within a minute.
    for host in range(1, 20):
        minute = time.time() // 60
        guess = {"X_Forwarded_For": f"192.0.2.{host}"}
        statuses = [Client(site.port).ask("/api/v1/pads/CCCCCCCC/", **guess).status for _try in range(21)]
        processes = {line["pid"] for line in site.log(route="/api/v1/pads/<str:code>/")[-20:]}
        if len(processes) == 2 and minute == time.time() // 60:
            break
    assert (len(processes), statuses) == (2, [404] * 20 + [429])
