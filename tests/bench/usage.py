"""What a process and its children use. The embedded PostgreSQL is not one of them."""

import psutil


def _family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def memory_mb(pid):
    return sum(each.memory_info().rss for each in _family(pid)) / 1e6


def cpu_seconds(pid):
    return sum(sum(each.cpu_times()[:2]) for each in _family(pid))
