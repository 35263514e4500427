"""Ctrl-C, even inside a long compiled loop, where Python cannot hear it."""

import functools
import os
import signal
import socket
import threading
import time

GRACE = 1.2  # Seconds for Python to stop in its own way.
INTERRUPTED = 130


@functools.cache
def stop_promptly_on_interrupt() -> None:
    """A result is replaced in one step, so stopping dead damages nothing."""
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())

    def watch() -> None:
        while heard.recv(1)[0] != signal.SIGINT:
            pass
        time.sleep(GRACE)
        os._exit(INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()
